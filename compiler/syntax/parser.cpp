// Ties each rule of the grammar to the step of `TreeBuilder` that makes its node.
#include "compiler/syntax/parser.hpp"

#include "compiler/syntax/tree_builder.hpp"
#include "grammar/scene.hpp"

namespace sdfc {
namespace {

namespace pegtl = tao::pegtl;
namespace g = grammar;

template <auto Step, auto... Kind>
struct Runs {
  static void apply(const auto& input, TreeBuilder& builder) {
    (builder.*Step)(Kind..., input.string_view());
  }
};
template <NodeKind Kind>
using Whole = Runs<&TreeBuilder::whole, Kind>;
template <NodeKind Kind>
using Suffix = Runs<&TreeBuilder::suffix, Kind>;

// clang-format off
template <class Rule> struct Action : pegtl::nothing<Rule> {};
template <> struct Action<g::Number> : Runs<&TreeBuilder::number> {};
template <> struct Action<g::Color> : Runs<&TreeBuilder::color> {};
template <> struct Action<g::String> : Runs<&TreeBuilder::string> {};
template <> struct Action<g::Name> : Runs<&TreeBuilder::leaf, NodeKind::Name> {};
template <> struct Action<g::Boolean> : Runs<&TreeBuilder::leaf, NodeKind::Boolean> {};
template <char Bracket> struct Action<g::Open<Bracket>> : Runs<&TreeBuilder::open> {};
template <> struct Action<g::CloseGroup> : Runs<&TreeBuilder::close> {};
template <> struct Action<g::CloseArguments> : Runs<&TreeBuilder::close> {};
template <> struct Action<g::CloseIndex> : Runs<&TreeBuilder::close> {};
template <> struct Action<g::CloseList> : Runs<&TreeBuilder::close> {};
template <> struct Action<g::CloseBlock> : Runs<&TreeBuilder::close> {};
template <> struct Action<g::CloseRecord> : Runs<&TreeBuilder::close> {};
template <> struct Action<g::Field> : Whole<NodeKind::Named> {};
template <> struct Action<g::Record> : Runs<&TreeBuilder::record> {};
template <> struct Action<g::Pattern> : Runs<&TreeBuilder::pattern> {};
template <> struct Action<g::Unpack> : Runs<&TreeBuilder::unpack> {};
template <> struct Action<g::Group> : Runs<&TreeBuilder::group> {};
template <> struct Action<g::List> : Runs<&TreeBuilder::list> {};
template <> struct Action<g::ForClause> : Whole<NodeKind::For> {};
template <> struct Action<g::IfClause> : Whole<NodeKind::Filter> {};
template <> struct Action<g::Block> : Whole<NodeKind::Block> {};
template <> struct Action<g::NamedArgument> : Whole<NodeKind::Named> {};
template <> struct Action<g::CallSuffix> : Suffix<NodeKind::Call> {};
template <> struct Action<g::IndexSuffix> : Suffix<NodeKind::Index> {};
template <class After> struct Action<g::DotSuffix<After>> : Runs<&TreeBuilder::dotSuffix> {};
template <class Symbol, class Operand> struct Action<g::Infix<Symbol, Operand>> : Suffix<NodeKind::Infix> {};
template <class Symbol, class Operand> struct Action<g::Prefix<Symbol, Operand>> : Whole<NodeKind::Prefix> {};
template <> struct Action<g::SetSymbol> : Runs<&TreeBuilder::setSymbol> {};
template <class After> struct Action<g::SetOperands<After>> : Runs<&TreeBuilder::setOperation> {};
template <class After> struct Action<g::Conditional<After>> : Whole<NodeKind::If> {};
template <class After> struct Action<g::Lambda<After>> : Whole<NodeKind::Lambda> {};
template <> struct Action<g::LambdaParameter> : Whole<NodeKind::Parameter> {};
template <> struct Action<g::Parameter> : Whole<NodeKind::Parameter> {};
template <> struct Action<g::Let> : Whole<NodeKind::Let> {};
template <> struct Action<g::Param> : Whole<NodeKind::Param> {};
template <> struct Action<g::Function> : Runs<&TreeBuilder::function> {};
template <> struct Action<g::Import> : Whole<NodeKind::Import> {};
// clang-format on

template <class Rule>
struct Action<g::Nested<Rule>> : pegtl::maybe_nothing {
  template <class Nested, pegtl::apply_mode Apply, pegtl::rewind_mode Rewind,
            template <class...> class Actions, template <class...> class Controls>
  static bool match(auto& input, TreeBuilder& builder) {
    builder.enter(input.current());
    const bool matched = pegtl::match<Nested, Apply, Rewind, Actions, Controls>(input, builder);
    builder.leave();
    return matched;
  }
};

template <class End>
struct Action<g::Statement<End>> : pegtl::maybe_nothing {
  template <class Statement, pegtl::apply_mode Apply, pegtl::rewind_mode Rewind,
            template <class...> class Actions, template <class...> class Controls>
  static bool match(auto& input, TreeBuilder& builder) {
    const TreeBuilder::Mark start = builder.mark(input.current());
    try {
      return pegtl::match<Statement, Apply, Rewind, Actions, Controls>(input, builder);
    } catch (const SyntaxFault& fault) {
      input.iterator() = builder.recover(start, fault);
      return true;
    }
  }
};

template <class Rule>
struct Control : pegtl::normal<Rule> {
  [[noreturn]] static void raise(const auto& input, const TreeBuilder& builder) {
    if constexpr (requires { Rule::expected; })
      builder.fail(input.current(), Rule::expected);
    else
      builder.fail(input.current(), "an expression");
  }
};

} // namespace

SyntaxTree parse(const Sources& sources, std::uint32_t file, FaultList& faults) {
  const std::string_view text = sources[file].text;
  TreeBuilder builder(text, file, faults);
  pegtl::memory_input<pegtl::tracking_mode::lazy> input(text, "");
  pegtl::parse<g::File, Action, Control>(input, builder);
  return builder.finish();
}

SyntaxTree parse(const Sources& sources, std::uint32_t file) {
  FaultList faults;
  SyntaxTree tree;
  try {
    tree = parse(sources, file, faults);
  } catch (LimitError& error) {
    faults.add(std::move(error.problem));
  }
  faults.throwIfAny();
  return tree;
}

} // namespace sdfc
