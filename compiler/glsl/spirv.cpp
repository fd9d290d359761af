#include "compiler/glsl/spirv.hpp"

#include <glslang/SPIRV/spirv.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace sdfc {
namespace {

constexpr std::size_t headerWords = 5, boundWord = 3;

struct Instruction {
  spv::Op op;
  std::vector<std::uint32_t> operands;
};

std::vector<Instruction> decode(const std::vector<std::uint32_t>& words) {
  std::vector<Instruction> code;
  for (auto at = words.begin() + headerWords; at != words.end(); at += *at >> spv::WordCountShift)
    code.push_back(
        {static_cast<spv::Op>(*at & spv::OpCodeMask), {at + 1, at + (*at >> spv::WordCountShift)}});
  return code;
}

class TableMover {
public:
  TableMover(const std::vector<Instruction>& code, std::uint32_t& idBound) : bound(idBound) {
    std::set<std::uint32_t> arrayTypes, scratch;
    for (const auto& [op, operands] : code) {
      if (op == spv::OpName && std::string_view(reinterpret_cast<const char*>(&operands[1])) == "indexable")
        scratch.insert(operands[0]);
      if (op == spv::OpTypeArray) arrayTypes.insert(operands[0]);
      if (op == spv::OpTypePointer) pointees[operands[0]] = operands[2];
      if (op == spv::OpTypePointer && operands[1] == spv::StorageClassPrivate)
        globalPointers[operands[2]] = operands[0];
      if (op == spv::OpConstantComposite && arrayTypes.contains(operands[0]))
        tableTypes[operands[1]] = operands[0];
      if (op == spv::OpStore && scratch.contains(operands[0]) && tableTypes.contains(operands[1]))
        copies[operands[0]] = operands[1];
    }
  }

  bool makesCopy(const Instruction& instruction) const {
    const auto& [op, operands] = instruction;
    if (op == spv::OpVariable) return copies.contains(operands[1]);
    return (op == spv::OpStore || op == spv::OpName || op == spv::OpDecorate) && copies.contains(operands[0]);
  }

  void redirect(Instruction& instruction) {
    auto& [op, operands] = instruction;
    if (op != spv::OpAccessChain || !copies.contains(operands[2])) return;
    operands[0] = globalPointerTo(pointees.at(operands[0]));
    const std::uint32_t table = copies.at(operands[2]);
    if (!globals.contains(table)) {
      const std::uint32_t type = globalPointerTo(tableTypes.at(table));
      added.push_back({spv::OpVariable, {type, globals[table] = bound++, spv::StorageClassPrivate, table}});
    }
    operands[2] = globals[table];
  }

  std::vector<Instruction> added;

private:
  std::uint32_t globalPointerTo(std::uint32_t type) {
    if (!globalPointers.contains(type))
      added.push_back({spv::OpTypePointer, {globalPointers[type] = bound++, spv::StorageClassPrivate, type}});
    return globalPointers[type];
  }

  std::uint32_t& bound;
  std::map<std::uint32_t, std::uint32_t> pointees, globalPointers, tableTypes, copies, globals;
};

} // namespace

std::vector<std::uint32_t> withoutTableCopies(const std::vector<std::uint32_t>& words) {
  std::vector<std::uint32_t> result(words.begin(), words.begin() + headerWords);
  std::vector<Instruction> code = decode(words);
  TableMover mover(code, result[boundWord]);
  std::erase_if(code, [&](const Instruction& instruction) { return mover.makesCopy(instruction); });
  for (Instruction& instruction : code) mover.redirect(instruction);
  code.insert(std::ranges::find(code, spv::OpFunction, &Instruction::op), mover.added.begin(),
              mover.added.end());
  for (const auto& [op, operands] : code) {
    result.push_back(static_cast<std::uint32_t>(operands.size() + 1) << spv::WordCountShift | op);
    result.insert(result.end(), operands.begin(), operands.end());
  }
  return result;
}

} // namespace sdfc
