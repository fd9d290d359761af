#include "compiler/interpret/functions.hpp"

#include "compiler/analysis/ranges.hpp"
#include "compiler/scene/replacer.hpp"

#include <algorithm>
#include <bitset>

namespace sdfc {
namespace {

/// Of the parameters: those that stay so. The others' values are written into a copy of the function.
using Kept = std::bitset<16>;

constexpr int mostCopies = 12;
/// Shapes that add up to more are better off in tables, which take them apart.
constexpr double mostPrimitives = 64;
constexpr std::size_t mostNodes = 4000;

bool isSame(const Value& a, const Value& b) {
  if (a.index() != b.index()) return false;
  const auto areSame = [](const auto* first, const auto* second) {
    return first->cells == second->cells ||
           std::ranges::equal(first->cells->items, second->cells->items, isSame);
  };
  return std::visit(
      [&]<class T>(const T& own) {
        const T& other = *b.as<T>();
        if constexpr (std::is_same_v<T, Numbers>)
          return own.width == other.width && own.value == other.value;
        else if constexpr (std::is_same_v<T, List>)
          return areSame(&own, &other);
        else if constexpr (std::is_same_v<T, Record>)
          return *own.names == *other.names && areSame(&own, &other);
        else if constexpr (std::is_same_v<T, Closure>)
          return own.lambda == other.lambda && own.scope == other.scope;
        else if constexpr (std::is_same_v<T, Nothing>)
          return true;
        else
          return own == other;
      },
      static_cast<const Value::variant&>(a));
}

bool changesOnlyByFrame(std::uint32_t read) {
  return read != 0 && read <= (reads::time | reads::input | reads::param);
}

/// What a function's formulas do with its parameters.
class Survey {
public:
  Survey(const Graph& surveyed, const std::vector<ExprId>& symbols, Kept byFrame, Kept byPoint)
      : graph(surveyed), perFrame(byFrame), perPoint(byPoint) {
    for (std::size_t i = 0; i < symbols.size(); ++i) parametersOf[symbols[i]].set(i);
  }

  /// These give the symbols that it reads.
  Kept add(ShapeId id) {
    Kept read;
    if (!(graph[id].reads & reads::column)) return read;
    for (const ExprId arg : graph[id].args) read |= add(arg);
    for (const ShapeId child : graph[id].children) read |= add(child);
    return read;
  }
  Kept add(ExprId id) {
    const Expr& expr = graph[id];
    if (const auto known = parametersOf.find(id); known != parametersOf.end()) return known->second;
    // A field needs a plan, and a symbol that is not known is another function's.
    isUnfit |= expr.op == Op::Field || expr.op == Op::Argument || parametersOf.size() > mostNodes;
    Kept read;
    for (std::size_t i = 0; !isUnfit && i < expr.args.size(); ++i) read |= add(expr.args[i]);
    if ((read & perFrame).any() && (read & perPoint).none() && expr.reads < 2 * reads::column &&
        !(expr.reads & (reads::point | reads::normal)))
      frameWork += expr.op == Op::Random || expr.op >= Op::Noise ? 3
                   : expr.op >= Op::Pow && expr.op <= Op::Log2   ? 1
                                                                 : 0;
    return parametersOf[id] = read;
  }

  bool isUnfit = false;
  /// Sines and the like that are now worked out once a frame, and would be at every call.
  int frameWork = 0;

private:
  const Graph& graph;
  Kept perFrame, perPoint;
  std::unordered_map<ExprId, Kept> parametersOf;
};

class Keeper {
public:
  Keeper(const SeenFunction& function, Context& running, const Rerun& run)
      : seen(function), context(running), graph(running.graph), rerun(run), ranges(running.scene, {}) {}

  void keep() {
    std::vector<const SeenCall*> pending;
    std::map<ShapeId, double> shapes;
    for (const SeenCall& call : seen.calls) {
      if (candidatesOf(call).any()) pending.push_back(&call);
      if (const auto* shape = call.result.as<ShapeId>(); shape && !(graph[*shape].reads & reads::column))
        shapes[*shape] = graph[*shape].primitives;
    }
    double primitives = 0;
    for (const auto& [shape, count] : shapes) primitives += count;
    for (int copies = 0; !pending.empty() && copies < mostCopies && primitives <= mostPrimitives; ++copies) {
      const Kept candidates = candidatesOf(*pending[0]);
      std::optional<Copy> copy = attempt(pending, candidates);
      for (std::size_t i = 0, count = copy ? 0 : candidates.size(); i < count; ++i)
        if (candidates[i])
          if (auto wider = attempt(pending, (copy ? copy->kept : Kept()).set(i))) copy = std::move(wider);
      const std::vector<const SeenCall*> served = copy ? copy->calls : std::vector{pending[0]};
      if (copy) add(*copy);
      std::erase_if(pending, [&](const SeenCall* call) { return std::ranges::count(served, call) > 0; });
    }
  }

private:
  struct Copy {
    Kept kept;
    std::vector<const SeenCall*> calls;
    std::vector<ExprId> symbols;
    std::vector<Value> args;
    Value result;
  };

  ExprId exprOf(const Value& value) const {
    return value.as<ExprId>() ? *value.as<ExprId>() : graph.constant(*value.as<Numbers>());
  }
  bool isOncePerFrame(const SeenCall& call) const {
    return call.result.as<ExprId>() && changesOnlyByFrame(graph[*call.result.as<ExprId>()].reads);
  }

  Kept candidatesOf(const SeenCall& call) {
    Kept candidates;
    for (std::size_t i = 0; i < std::min(call.args.size(), candidates.size()); ++i) {
      if (!call.args[i].as<ExprId>() && !call.args[i].as<Numbers>()) continue;
      const ExprId id = exprOf(call.args[i]);
      const std::uint32_t read = graph[id].reads;
      // What grows with time must stay in sight of the code that takes whole periods off it.
      const bool needsBound =
          call.result.as<ShapeId>() || read == 0 || (changesOnlyByFrame(read) && !isOncePerFrame(call));
      const bool isOfPoint = call.result.as<ShapeId>() && read & (reads::point | reads::normal);
      candidates[i] = !isOfPoint && (!needsBound || isBounded(ranges.of(id)));
    }
    return candidates;
  }

  static bool isBounded(const Range& range) {
    for (int i = 0; i < range.width; ++i)
      if (!(range[i].magnitude() < 1e30)) return false;
    return true;
  }

  bool isLike(const SeenCall& call, const SeenCall& first, Kept kept) {
    if (call.function.scope != first.function.scope || call.result.index() != first.result.index() ||
        (candidatesOf(call) & kept) != kept)
      return false;
    for (std::size_t i = 0; i < call.args.size(); ++i) {
      const bool isKept = i < kept.size() && kept[i];
      if (isKept ? context.widthOf(call.args[i]) != context.widthOf(first.args[i])
                 : !isSame(call.args[i], first.args[i]))
        return false;
    }
    return true;
  }

  /// A copy that serves the first of the pending calls, and those like it.
  std::optional<Copy> attempt(const std::vector<const SeenCall*>& pending, Kept kept) {
    const SeenCall& first = *pending[0];
    Copy copy{.kept = kept, .args = first.args};
    std::ranges::copy_if(pending, std::back_inserter(copy.calls),
                         [&](const SeenCall* call) { return isLike(*call, first, kept); });
    Kept byFrame, byPoint;
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (!kept[i]) continue;
      ArgumentRange hull{Vec4(infinity), Vec4(-infinity)};
      for (const SeenCall* call : copy.calls) {
        const ExprId id = exprOf(call->args[i]);
        const ArgumentRange own =
            first.result.as<ShapeId>() ? ranges.of(id).ends() : ArgumentRange{Vec4(0), Vec4(0)};
        hull = {glm::min(hull.low, own.low), glm::max(hull.high, own.high)};
        if (graph[id].reads != 0 && !isOncePerFrame(*call))
          (changesOnlyByFrame(graph[id].reads) ? byFrame : byPoint).set(copy.symbols.size());
      }
      const Expr& model = graph[exprOf(first.args[i])];
      const ExprId symbol =
          graph.argument(static_cast<int>(graph.exprCount()), model.width, model.boolean, hull);
      graph.annotate(symbol, {.name = std::string(seen.parameters[i])});
      copy.args[i] = copy.symbols.emplace_back(symbol);
    }
    copy.result = rerun(first.function, copy.args, false);
    if (copy.result.index() != first.result.index()) return std::nullopt;

    Survey survey(graph, copy.symbols, byFrame, byPoint);
    bool readsCaller = false;
    if (const auto* shape = copy.result.as<ShapeId>()) {
      if (graph[*shape].nodes > mostNodes) return std::nullopt;
      survey.add(*shape);
      readsCaller = graph[*shape].reads & reads::anyCell;
    }
    for (const ExprId id : formulasOf(copy.result)) {
      survey.add(id);
      readsCaller |= (graph[id].reads & (reads::point | reads::normal | reads::anyCell)) != 0;
    }
    if (readsCaller || survey.isUnfit || survey.frameWork > 2 || !gives(copy, first)) return std::nullopt;
    return copy;
  }

  static std::span<const ExprId> formulasOf(const Value& value) {
    if (const auto* material = value.as<Material>()) return *material;
    return {value.as<ExprId>(), value.as<ExprId>() ? 1U : 0U};
  }

  std::vector<Value> keptArgs(const Copy& copy, const SeenCall& call) const {
    std::vector<Value> args;
    for (std::size_t i = 0; i < copy.kept.size(); ++i)
      if (copy.kept[i]) args.push_back(call.args[i]);
    return args;
  }

  bool gives(const Copy& copy, const SeenCall& call) {
    const std::vector<Value> args = keptArgs(copy, call);
    Replacer withArgs(graph, reads::column, [&](ExprId symbol) {
      return exprOf(args[std::ranges::find(copy.symbols, symbol) - copy.symbols.begin()]);
    });
    if (const auto* shape = copy.result.as<ShapeId>()) return withArgs(*shape) == *call.result.as<ShapeId>();
    return std::ranges::equal(formulasOf(copy.result), formulasOf(call.result), {}, std::ref(withArgs));
  }

  /// Adds a function that gives `body`, with the parameters that it reads. `partOf` finds that in a call's
  /// result.
  template <class Id>
  UserFunction* addFunction(const Copy& copy, Id body, const auto& partOf,
                            std::unordered_map<Id, UserCall>& calls) {
    Survey survey(graph, copy.symbols, Kept().set(), {});
    const Kept read = survey.add(body);
    if (read.none()) return nullptr;
    UserFunction& function =
        graph.written.functions.emplace_back(UserFunction{seen.origin.name, seen.origin.comment});
    function.isLight = survey.frameWork < 2;
    for (std::size_t i = 0; i < copy.symbols.size(); ++i)
      if (read[i]) function.parameters.push_back(copy.symbols[i]);
    for (const SeenCall* call : copy.calls) {
      const std::vector<Value> args = keptArgs(copy, *call);
      const Id result = partOf(call->result);
      UserCall made{graph.written.functions.size() - 1, {}, context.spellingsOf(args)};
      for (std::size_t i = 0; i < args.size(); ++i)
        if (read[i]) made.args.push_back(exprOf(args[i]));
      // Where folding has dropped an argument, the result may stand where that cannot be worked out.
      const auto isPart = [&](ExprId arg) {
        return !(graph[arg].reads & ~graph[result].reads) &&
               (std::is_same_v<Id, ShapeId> || graph[arg].depth < graph[result].depth);
      };
      if (std::ranges::all_of(made.args, isPart) && calls.emplace(result, std::move(made)).second)
        ++function.calls;
    }
    return &function;
  }

  void add(Copy& copy) {
    rerun(copy.calls[0]->function, copy.args, true);
    std::erase_if(copy.calls, [&](const SeenCall* call) { return !gives(copy, *call); });
    const auto shapeOf = [](const Value& result) { return *result.as<ShapeId>(); };
    if (const auto* shape = copy.result.as<ShapeId>())
      if (UserFunction* function = addFunction(copy, *shape, shapeOf, graph.written.shapeCalls))
        function->shape = *shape;
    const std::span<const ExprId> formulas = formulasOf(copy.result);
    for (std::size_t i = 0; i < formulas.size(); ++i) {
      const auto channelOf = [i](const Value& result) { return formulasOf(result)[i]; };
      UserFunction* function = graph[formulas[i]].op == Op::Argument
                                   ? nullptr
                                   : addFunction(copy, formulas[i], channelOf, graph.written.valueCalls);
      if (function) function->value = formulas[i];
      if (function && i > 0) (function->name += '_') += channelNames.at(i);
    }
  }

  const SeenFunction& seen;
  Context& context;
  Graph& graph;
  const Rerun& rerun;
  ExprRanges ranges;
};

} // namespace

void keepFunction(const SeenFunction& seen, Context& context, const Rerun& rerun) {
  Keeper(seen, context, rerun).keep();
}

} // namespace sdfc
