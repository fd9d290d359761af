#include "compiler/tables/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace sdfc {
namespace {

/// Past this, decoding in single precision loses what the bits add.
constexpr int mostScaledBits = 22;

int bitsFor(const ColumnValues& column) {
  const auto [low, high] = std::ranges::minmax(column.values);
  if (column.whole) return static_cast<int>(std::bit_width(static_cast<std::uint32_t>(high)));
  if (low == high) return 0;
  const double levels = (high - low) / column.step + 1;
  return levels < std::exp2(mostScaledBits) ? std::max(1, static_cast<int>(std::ceil(std::log2(levels))))
                                            : 32;
}

/// Puts each field in the first word with room, widest first, and returns the fields of each word.
std::vector<std::vector<std::size_t>> fillWords(const std::vector<PackedField>& fields,
                                                std::vector<std::size_t> stored) {
  std::ranges::stable_sort(stored, std::greater{}, [&](std::size_t i) { return fields[i].bits; });
  std::vector<std::vector<std::size_t>> words;
  std::vector<int> room;
  for (const std::size_t i : stored) {
    const auto word =
        std::ranges::find_if(room, [&](int free) { return free >= fields[i].bits; }) - room.begin();
    if (word == std::ssize(room)) {
      room.push_back(32);
      words.emplace_back();
    }
    room[word] -= fields[i].bits;
    words[word].push_back(i);
  }
  return words;
}

void spendSpareBits(const std::vector<std::size_t>& word, const std::vector<ColumnValues>& columns,
                    std::vector<PackedField>& fields) {
  int spare = 32;
  for (const std::size_t i : word) spare -= fields[i].bits;
  for (int round = 0; round < mostScaledBits; ++round)
    for (const std::size_t i : word)
      if (spare > 0 && !columns[i].whole && fields[i].bits < mostScaledBits) {
        ++fields[i].bits;
        --spare;
      }
}

std::uint32_t encode(const PackedField& field, double value) {
  if (field.exact()) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return static_cast<std::uint32_t>(std::lround((value - field.low) / field.step)) << field.shift;
}

} // namespace

std::size_t Packed::slots() const {
  if (width == 0) return 0;
  const std::size_t rows = words.size() / width;
  return rows * (width / 4) + (width % 4 == 0 ? 0 : width % 4 == 1 ? (rows + 3) / 4 : rows);
}

Packed pack(const std::vector<ColumnValues>& columns) {
  Packed packed;
  std::vector<std::size_t> stored, twin(columns.size());
  std::iota(twin.begin(), twin.end(), 0);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    packed.fields.push_back({.bits = bitsFor(columns[i]), .low = std::ranges::min(columns[i].values)});
    if (packed.fields[i].bits == 0) continue;
    const auto same = std::ranges::find_if(stored, [&](std::size_t j) {
      return columns[j].whole == columns[i].whole && columns[j].step <= columns[i].step &&
             columns[j].values == columns[i].values;
    });
    if (same == stored.end())
      stored.push_back(i);
    else
      twin[i] = *same;
  }

  const auto words = fillWords(packed.fields, stored);
  const std::size_t rows = columns.empty() ? 0 : columns.front().values.size();
  packed.width = static_cast<int>(words.size());
  packed.words.resize(rows * words.size());
  for (int word = 0; word < packed.width; ++word) {
    spendSpareBits(words[word], columns, packed.fields);
    int shift = 0;
    for (const std::size_t i : words[word]) {
      PackedField& field = packed.fields[i];
      field.word = word;
      field.shift = shift;
      shift += field.bits;
      if (columns[i].whole) field.low = 0;
      field.step = columns[i].whole
                       ? 1
                       : (std::ranges::max(columns[i].values) - field.low) / (std::exp2(field.bits) - 1);
      for (std::size_t row = 0; row < rows; ++row)
        packed.words[row * words.size() + word] |= encode(field, columns[i].values[row]);
    }
  }
  for (std::size_t i = 0; i < columns.size(); ++i) packed.fields[i] = packed.fields[twin[i]];
  return packed;
}

} // namespace sdfc
