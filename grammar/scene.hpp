#pragma once
// The grammar of the scene language, from the tightest rule to the loosest.
// `After` is the space that may follow an operand: `Gap` inside ( ) and [ ], and `LineGap` in a statement.
// No rule backtracks over an expression, so parsing takes linear time.

#include "grammar/tokens.hpp"

namespace sdfc::grammar {

template <class After>
struct Expression;
template <class After>
struct Signed;
template <class After>
struct Negation;
struct Block;
using Inner = Expression<Gap>;

/// The rule, one level deeper. The parser counts these.
template <class Rule>
struct Nested : seq<Rule> {};

template <char Bracket>
struct Open : one<Bracket> {
  static constexpr auto expected = "`(`";
};
struct CloseGroup : one<')'> {
  static constexpr auto expected = "`)`";
};
struct CloseArguments : one<')'> {
  static constexpr auto expected = "`,` or `)`";
};
struct CloseIndex : one<']'> {
  static constexpr auto expected = "`]`";
};
struct CloseList : one<']'> {
  static constexpr auto expected = "`,` or `]`";
};
struct CloseBlock : one<'}'> {
  static constexpr auto expected = "a statement or `}`";
};
struct Comma : seq<one<','>, Gap> {};
template <class Item>
struct Items : opt<Item, star<Comma, Item>, opt<Comma>> {};

struct Group : seq<Open<'('>, Gap, must<Inner>, must<CloseGroup>> {};

struct ForClause : seq<KeyFor, Gap, must<Name>, Gap, must<KeyIn>, Gap, must<Inner>> {};
struct IfClause : seq<KeyIf, Gap, must<Inner>> {};
struct Clauses : seq<ForClause, star<sor<ForClause, IfClause>>> {};
struct List
    : seq<Open<'['>, Gap, opt<Inner, sor<Clauses, seq<star<Comma, Inner>, opt<Comma>>>>, must<CloseList>> {};

struct NamedArgument : seq<at<identifier, Gap, Equals>, must<Name>, Gap, Equals, Gap, must<Inner>> {};
struct Arguments : seq<Open<'('>, Gap, Items<sor<NamedArgument, Inner>>, must<CloseArguments>> {};
struct CallSuffix : seq<Arguments> {};
struct IndexSuffix : seq<Open<'['>, Gap, must<Inner>, must<CloseIndex>> {};
template <class After>
struct DotSuffix : seq<one<'.'>, Gap, must<Name>, opt<After, Arguments>> {};

struct Colon : one<':'> {
  static constexpr auto expected = "`:`";
};
struct CloseRecord : one<'}'> {
  static constexpr auto expected = "`,` or `}`";
};
struct Field : seq<Name, Gap, must<Colon>, Gap, must<Inner>> {};
struct Record
    : seq<at<one<'{'>, Gap, identifier, Gap, Colon>, Open<'{'>, Gap, Items<Field>, must<CloseRecord>> {};

struct Primary : sor<Number, Name, Boolean, Color, String, Group, List, Record, Block> {};
template <class After>
struct Postfix : seq<Primary, After, star<sor<DotSuffix<After>, CallSuffix, IndexSuffix>, After>> {};

/// An operator and its right operand.
template <class Symbol, class Operand>
struct Infix : seq<Symbol, Gap, must<Operand>> {};
template <class Symbol, class Operand>
struct Prefix : seq<Symbol, Gap, must<Nested<Operand>>> {};
template <class Operand, class Symbol>
struct LeftToRight : seq<Operand, star<Infix<Symbol, Operand>>> {};

template <class After>
struct Power : seq<Postfix<After>, opt<Infix<one<'^'>, Nested<Signed<After>>>>> {};
template <class After>
struct Signed : sor<Prefix<one<'-', '+'>, Signed<After>>, Power<After>> {};
/// A comment of several lines ends a statement, and is no division.
struct ProductSymbol : seq<not_at<CommentStart>, one<'*', '/', '%'>> {};
template <class After>
struct Product : LeftToRight<Signed<After>, ProductSymbol> {};
template <class After>
struct Sum : LeftToRight<Product<After>, one<'+', '-'>> {};
struct SetSymbol : one<'|', '&'> {};
template <class After>
struct SetOperands : plus<SetSymbol, Gap, must<Sum<After>>> {};
template <class After>
struct SetOperation : seq<Sum<After>, opt<SetOperands<After>>> {};
template <class After>
struct Comparison : seq<SetOperation<After>, opt<Infix<Comparator, SetOperation<After>>>> {};
template <class After>
struct Negation : sor<Prefix<KeyNot, Negation<After>>, Comparison<After>> {};
template <class After>
struct Conjunction : LeftToRight<Negation<After>, KeyAnd> {};
template <class After>
struct Disjunction : LeftToRight<Conjunction<After>, KeyOr> {};

template <class After>
struct Conditional : seq<KeyIf, Gap, must<Expression<After>>, must<KeyThen>, Gap, must<Expression<After>>,
                         must<KeyElse>, Gap, must<Expression<After>>> {};

struct LambdaParameter : seq<Name> {};
struct LambdaParameters
    : sor<LambdaParameter, seq<one<'('>, Gap, Items<seq<LambdaParameter, Gap>>, one<')'>>> {};
template <class After>
struct Lambda
    : seq<at<LambdaParameters, After, Arrow>, LambdaParameters, After, Arrow, Gap, must<Expression<After>>> {
};

template <class After>
struct Expression : seq<Nested<sor<Lambda<After>, Conditional<After>, Disjunction<After>>>> {};

using Outer = Expression<LineGap>;
struct Value : seq<must<Equals>, Gap, must<Outer>> {};
struct PatternNames : seq<Gap, must<Name>, Gap, star<Comma, Name, Gap>, opt<Comma>> {};
struct Pattern
    : sor<seq<Open<'['>, PatternNames, must<CloseList>>, seq<Open<'{'>, PatternNames, must<CloseRecord>>> {};
struct Unpack : seq<KeyLet, LineGap, Pattern, LineGap, Value> {};
struct Let : seq<KeyLet, LineGap, must<Name>, LineGap, Value> {};
struct Param : seq<KeyParam, LineGap, must<Name>, LineGap, Value,
                   opt<KeyIn, Gap, must<Outer>, opt<WordStep, Gap, must<Outer>>>> {};
struct Parameter : seq<Name, Gap, opt<Equals, Gap, must<Inner>>> {};
struct Function : seq<KeyFn, LineGap, must<Name>, LineGap, must<Open<'('>>, Gap, Items<Parameter>,
                      must<CloseArguments>, LineGap, Value> {};
struct Import : seq<KeyImport, LineGap, must<String>, LineGap, opt<WordAs, LineGap, must<Name>, LineGap>> {};

struct StatementEnd : at<sor<Newline, one<';', '}'>, CommentStart, eof>> {
  static constexpr auto expected = "the end of the statement";
};
struct Separators : seq<Gap, star<one<';'>, Gap>> {};
/// One of those that run up to `End`. After a fault in it, the parser goes on with the next.
template <class End>
struct Statement : seq<Separators, not_at<End>, sor<Unpack, Let, Param, Function, Import, Outer, raise<End>>,
                       must<StatementEnd>> {};
template <class End>
struct Statements : seq<star<Statement<End>>, Separators, End> {};

struct Block : seq<Open<'{'>, Statements<CloseBlock>> {};
struct FileEnd : eof {
  static constexpr auto expected = "a statement";
};
struct File : Statements<FileEnd> {};

} // namespace sdfc::grammar
