#include "compiler/glsl/own/preprocess.hpp"

#include "compiler/glsl/tokens.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace sdfc {
namespace {

using Words = std::vector<std::string_view>;
constexpr int deepestMacro = 200;

/// The value of an `#if`, whose macros have been expanded.
class Condition {
public:
  explicit Condition(std::span<const std::string_view> words) : rest(words) {}

  int value(int weakest = 1) {
    static const std::map<std::string_view, int> strengths{
        {"||", 1}, {"&&", 2}, {"|", 3},  {"^", 4},  {"&", 5}, {"==", 6}, {"!=", 6}, {"<", 7},  {">", 7},
        {"<=", 7}, {">=", 7}, {"<<", 8}, {">>", 8}, {"+", 9}, {"-", 9},  {"*", 10}, {"/", 10}, {"%", 10}};
    int left = operand();
    while (!rest.empty() && strengths.contains(rest[0]) && strengths.at(rest[0]) >= weakest) {
      const std::string_view sign = take();
      left = static_cast<int>(applied(sign, left, value(strengths.at(sign) + 1)));
    }
    return left;
  }

private:
  std::string_view take() { return rest.empty() ? "0" : std::exchange(rest, rest.subspan(1))[0]; }

  int operand() {
    const std::string_view word = take();
    if (word == "(") {
      const int inner = value();
      take();
      return inner;
    }
    if (word == "!") return operand() == 0;
    if (word == "~") return ~operand();
    if (word == "-" || word == "+") return static_cast<int>(applied(word, 0, operand()));
    return static_cast<int>(std::strtol(std::string(word).c_str(), nullptr, 0));
  }

  static std::int64_t applied(std::string_view sign, std::int64_t a, std::int64_t b) {
    const std::map<std::string_view, std::int64_t> results{{"||", a || b},
                                                           {"&&", a && b},
                                                           {"|", a | b},
                                                           {"^", a ^ b},
                                                           {"&", a & b},
                                                           {"==", a == b},
                                                           {"!=", a != b},
                                                           {"<", a < b},
                                                           {">", a > b},
                                                           {"<=", a <= b},
                                                           {">=", a >= b},
                                                           {"<<", a << (b & 31)},
                                                           {">>", a >> (b & 31)},
                                                           {"+", a + b},
                                                           {"-", a - b},
                                                           {"*", a * b},
                                                           {"/", b != 0 ? a / b : 0},
                                                           {"%", b != 0 ? a % b : 0}};
    return results.at(sign);
  }

  std::span<const std::string_view> rest;
};

class Preprocessor {
public:
  Preprocessed run(std::string_view code) {
    for (std::size_t at = 0, end = 0; at < code.size(); at = end + 1) {
      end = std::min(code.find('\n', at), code.size());
      const std::string_view line = code.substr(at, end - at);
      const Words words = tokensOf(line);
      if (!words.empty() && words[0] == "#") {
        expand(std::exchange(pending, {}), result.tokens);
        if (words.size() > 1) obey(words[1], wholeTokensOf(line.substr(words[1].end() - line.begin())));
      } else if (isTaken()) {
        std::ranges::copy(wholeTokensOf(line), std::back_inserter(pending));
      }
    }
    expand(pending, result.tokens);
    return std::move(result);
  }

private:
  struct Macro {
    Words body, parameters;
    bool isCalled = false;
  };
  enum class Branch { Taken, Waiting, Passed };

  bool isTaken() const { return std::ranges::count(branches, Branch::Taken) == std::ssize(branches); }

  void obey(std::string_view directive, const Words& words) {
    if (directive.starts_with("if")) {
      const bool holds = directive == "if"
                             ? evaluate(words)
                             : (!words.empty() && macros.contains(words[0])) == (directive == "ifdef");
      branches.push_back(holds ? Branch::Taken : Branch::Waiting);
    } else if ((directive == "elif" || directive == "else") && !branches.empty()) {
      branches.back() = branches.back() != Branch::Waiting       ? Branch::Passed
                        : directive == "else" || evaluate(words) ? Branch::Taken
                                                                 : Branch::Waiting;
    } else if (directive == "endif" && !branches.empty()) {
      branches.pop_back();
    } else if (directive == "undef" && !words.empty() && isTaken()) {
      macros.erase(words[0]);
    } else if (directive == "define" && !words.empty()) {
      result.macros.push_back(words[0]);
      if (isTaken()) macros[words[0]] = macroOf(words);
    }
  }

  static Macro macroOf(const Words& words) {
    Macro macro{.isCalled = words.size() > 1 && words[1] == "(" && words[1].begin() == words[0].end()};
    std::size_t next = 1;
    for (; macro.isCalled && next < words.size() && words[next - 1] != ")"; ++next)
      if (isName(words[next])) macro.parameters.push_back(words[next]);
    macro.body.assign(words.begin() + static_cast<std::ptrdiff_t>(next), words.end());
    return macro;
  }

  bool evaluate(Words words) {
    for (auto at = words.begin(); (at = std::find(at, words.end(), "defined")) != words.end(); ++at) {
      *at = "+";
      if (const auto name = std::find_if(at, words.end(), isName); name != words.end())
        *name = macros.contains(*name) ? "1" : "0";
    }
    Words expanded;
    expand(words, expanded);
    return expanded.size() < 1000 && Condition(expanded).value() != 0;
  }

  /// Moves `at` from the opening bracket to the closing one.
  std::vector<Words> argumentsAt(const Words& words, std::size_t& at) {
    std::vector<Words> given(1);
    for (int depth = 1; ++at < words.size() && (depth += (words[at] == "(") - (words[at] == ")")) > 0;)
      if (depth == 1 && words[at] == ",")
        given.emplace_back();
      else
        given.back().push_back(words[at]);
    for (Words& argument : given) expand(Words(std::exchange(argument, {})), argument);
    return given;
  }

  void expand(const Words& words, Words& out) {
    ++nesting;
    for (std::size_t i = 0; i < words.size() && nesting < deepestMacro && --wordsLeft > 0; ++i) {
      const auto found = open.contains(words[i]) ? macros.end() : macros.find(words[i]);
      if (found == macros.end() ||
          (found->second.isCalled && (i + 1 == words.size() || words[i + 1] != "("))) {
        out.push_back(words[i]);
        continue;
      }
      const Macro& macro = found->second;
      const std::vector<Words> given = macro.isCalled ? argumentsAt(words, ++i) : std::vector<Words>();
      Words body;
      for (const std::string_view word : macro.body)
        if (const auto place = static_cast<std::size_t>(std::ranges::find(macro.parameters, word) -
                                                        macro.parameters.begin());
            place < std::min(macro.parameters.size(), given.size()))
          body.insert(body.end(), given[place].begin(), given[place].end());
        else
          body.push_back(word);
      open.insert(found->first);
      expand(body, out);
      open.erase(found->first);
    }
    --nesting;
  }

  std::map<std::string_view, Macro> macros{
      {"GL_ES", {{"1"}}}, {"GL_FRAGMENT_PRECISION_HIGH", {{"1"}}}, {"__VERSION__", {{"300"}}}};
  /// Those that are being expanded.
  std::set<std::string_view> open;
  std::vector<Branch> branches;
  Words pending;
  /// Macros that use each other can grow without measure.
  std::int64_t wordsLeft = 20'000'000;
  int nesting = 0;
  Preprocessed result;
};

} // namespace

Preprocessed preprocessed(std::string_view code) { return Preprocessor().run(code); }

} // namespace sdfc
