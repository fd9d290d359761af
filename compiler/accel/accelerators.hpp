#pragma once
// The accelerators, by their folders.

#include "compiler/plan/accelerator.hpp"

namespace sdfc {

// calls/: the user's functions, which spare the reader.
bool planCall(Planner& planner, PlanNode& node, Request request);

// baked/: a field as samples in a buffer.
bool planBakedField(Planner& planner, PlanNode& node, Request request);

// hierarchy/: bounding volume hierarchies.
std::optional<Bid> bidGuards(const Group& group);
std::optional<Bid> bidMasks(const Group& group);
std::optional<Bid> bidTree(const Group& group);
std::shared_ptr<Traversal> takeInstances(Planner& planner, std::vector<ShapeId>& members, const Request& top);

// cells/: Lipschitz pruning, while compiling and in buffers.
std::optional<Bid> bidGrid(const Group& group);
std::optional<Bid> bidPruned(const Group& group);

// repeats/
bool planCopies(Planner& planner, PlanNode& node, Request request);
std::shared_ptr<Traversal> takeCellWalk(Planner& planner, std::vector<ShapeId>& members, const Request& top);

// steps/: fewer of them, and cheaper.
bool planLevelOfDetail(Planner& planner, PlanNode& node, Request request);
std::shared_ptr<Traversal> takePlanes(Planner& planner, std::vector<ShapeId>& members, const Request& top);
std::shared_ptr<Traversal> takeSolids(Planner& planner, std::vector<ShapeId>& members, const Request& top);

} // namespace sdfc
