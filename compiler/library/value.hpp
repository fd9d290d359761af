#pragma once
// The values of a running program.

#include "compiler/scene/scene.hpp"

#include <functional>
#include <memory>
#include <variant>

namespace sdfc {

struct Builtin;
struct Node;
struct Cells;

/// Any list but a vector, which is `Numbers` or an `ExprId`.
struct List {
  std::shared_ptr<const Cells> cells;
};

struct Record {
  /// In order, so that two records with the same fields line up.
  std::shared_ptr<const std::vector<std::string_view>> names;
  std::shared_ptr<const Cells> cells;
};

struct Closure {
  const Node* lambda = nullptr;
  std::shared_ptr<Cells> scope;
};

using Material = std::array<ExprId, channelCount>;
/// With every channel at its default.
Material plainMaterial(Graph& graph);

/// A camera, a light or the like. It takes effect when it stands at the top level.
struct SettingAction {
  std::string_view name;
  bool repeatable = false;
  std::function<void(Scene&)> apply;
};
using Setting = std::shared_ptr<const SettingAction>;

/// What `assert` gives.
struct Nothing {};

/// `Numbers` and `bool` are known while compiling. An `ExprId` is a number, vector or boolean that is not.
struct Value : std::variant<std::monostate, Numbers, bool, ExprId, ShapeId, std::string_view, List, Record,
                            Closure, const Builtin*, Material, Setting, Nothing> {
  using variant::variant;
  Value(double number) : variant(Numbers{{number, 0, 0, 0}, 1}) {}

  template <class T>
  const T* as() const {
    return std::get_if<T>(this);
  }
  bool isSet() const { return index() != 0; }
  bool isFunction() const { return as<Closure>() || as<const Builtin*>(); }
};

/// Owns the count of live values, and frees them in the two cases that reference counts cannot:
/// a scope that holds a function made inside it, and a chain too long to free by recursion.
class Heap {
public:
  Heap() = default;
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap();

  /// Throws past the memory limit.
  std::shared_ptr<Cells> make(std::vector<Value> items, Span span);
  /// Counts values that are held outside any `Cells`.
  void hold(std::ptrdiff_t count, Span span);

private:
  friend struct Cells;
  void release(Cells& cells);

  Cells* newest = nullptr;
  std::ptrdiff_t held = 0;
  int releaseDepth = 0;
  std::vector<Value> postponed;
};

/// The items of a list, or the names of a scope.
struct Cells {
  Cells(Heap& owner, std::vector<Value> values);
  Cells(const Cells&) = delete;
  Cells& operator=(const Cells&) = delete;
  ~Cells() { heap.release(*this); }

  std::vector<Value> items;
  /// For a scope: the one around it, and how many there are.
  std::shared_ptr<Cells> parent;
  int depth = 0;

private:
  friend class Heap;
  Heap& heap;
  Cells *older = nullptr, *newer = nullptr;
};

/// The components of a number or a vector, and 0 for any other value.
int widthOf(const Graph& graph, const Value& value);
bool isBoolean(const Graph& graph, const Value& value);
/// "a number", "a 2D shape".
std::string describe(const Graph& graph, const Value& value);
/// As the user would write it.
std::string spell(const Numbers& numbers);

} // namespace sdfc
