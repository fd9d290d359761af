#pragma once
// The words of the scene language. A rule's `expected` completes the message "expected ...".

#include <tao/pegtl.hpp>

namespace sdfc::grammar {

using namespace tao::pegtl;
// <csignal> has one too.
using tao::pegtl::raise;

struct Newline : one<'\n', '\r'> {};
struct Blank : one<' ', '\t', '\f'> {};
struct LineComment : seq<two<'/'>, star<not_one<'\n', '\r'>>> {};
struct CommentStart : string<'/', '*'> {};
struct CommentEnd : string<'*', '/'> {};
struct CommentRest : until<CommentEnd> {
  static constexpr auto expected = "`*/` to end this comment";
};
struct BlockComment : seq<CommentStart, sor<CommentRest, raise<CommentRest>>> {};
struct InlineComment : seq<CommentStart, until<CommentEnd, not_one<'\n', '\r'>>> {};

struct KeyLet : TAO_PEGTL_KEYWORD("let") {};
struct KeyParam : TAO_PEGTL_KEYWORD("param") {};
struct KeyFn : TAO_PEGTL_KEYWORD("fn") {};
struct KeyImport : TAO_PEGTL_KEYWORD("import") {};
struct KeyIf : TAO_PEGTL_KEYWORD("if") {};
struct KeyThen : TAO_PEGTL_KEYWORD("then") {
  static constexpr auto expected = "`then`";
};
struct KeyElse : TAO_PEGTL_KEYWORD("else") {
  static constexpr auto expected = "`else`";
};
struct KeyFor : TAO_PEGTL_KEYWORD("for") {};
struct KeyIn : TAO_PEGTL_KEYWORD("in") {
  static constexpr auto expected = "`in`";
};
struct KeyAnd : TAO_PEGTL_KEYWORD("and") {};
struct KeyOr : TAO_PEGTL_KEYWORD("or") {};
struct KeyNot : TAO_PEGTL_KEYWORD("not") {};
struct KeyTrue : TAO_PEGTL_KEYWORD("true") {};
struct KeyFalse : TAO_PEGTL_KEYWORD("false") {};
struct Keyword : sor<KeyLet, KeyParam, KeyFn, KeyImport, KeyIf, KeyThen, KeyElse, KeyFor, KeyIn, KeyAnd,
                     KeyOr, KeyNot, KeyTrue, KeyFalse> {};
/// Special only after a param's range, so that `step` stays a function.
struct WordStep : TAO_PEGTL_KEYWORD("step") {};
struct WordAs : TAO_PEGTL_KEYWORD("as") {};

struct Name : seq<not_at<Keyword>, identifier> {
  static constexpr auto expected = "a name";
};
struct Boolean : sor<KeyTrue, KeyFalse> {};

struct Exponent : seq<one<'e', 'E'>, opt<one<'+', '-'>>, plus<digit>> {};
struct Degrees : TAO_PEGTL_KEYWORD("deg") {};
/// The dot of `2.abs()` belongs to the call.
struct Fraction : seq<one<'.'>, sor<plus<digit>, at<Exponent>, at<Degrees>, not_at<identifier_first>>> {};
struct NumberEnd : not_at<identifier_other> {
  static constexpr auto expected = "the end of the number";
};
struct Numeral
    : seq<sor<seq<plus<digit>, opt<Fraction>>, seq<one<'.'>, plus<digit>>>, opt<Exponent>, opt<Degrees>> {};
struct Number : seq<Numeral, must<NumberEnd>> {};

struct ColorDigits : seq<sor<rep<6, xdigit>, rep<3, xdigit>>, not_at<identifier_other>> {
  static constexpr auto expected = "3 or 6 hex digits, as in `#f80` or `#ff8800`";
};
struct Color : seq<one<'#'>, sor<ColorDigits, raise<ColorDigits>>> {};

struct Escaped : one<'"', '\\', 'n'> {
  static constexpr auto expected = "`\"`, `\\` or `n` after a backslash";
};
struct CloseQuote : one<'"'> {
  static constexpr auto expected = "`\"` to end the string";
};
struct String
    : seq<one<'"'>, star<sor<if_must<one<'\\'>, Escaped>, not_one<'"', '\n', '\r'>>>, must<CloseQuote>> {
  static constexpr auto expected = "a file name in double quotes";
};

struct Equals : seq<one<'='>, not_at<one<'=', '>'>>> {
  static constexpr auto expected = "`=`";
};
struct Arrow : string<'=', '>'> {};
struct Comparator : sor<seq<one<'<', '>'>, opt<one<'='>>>, seq<one<'=', '!'>, one<'='>>> {};

/// Space in which line ends mean nothing.
struct Gap : star<sor<Blank, Newline, LineComment, BlockComment>> {};
/// What continues the statement above when it starts a line.
struct Continuation : sor<seq<one<'.'>, identifier_first>, one<'|', '&'>, KeyThen, KeyElse> {};
/// Space that stops where a line ends the statement.
struct LineGap : seq<star<sor<Blank, LineComment, InlineComment>>,
                     opt<at<sor<Newline, CommentStart>>, Gap, at<Continuation>>> {};

} // namespace sdfc::grammar
