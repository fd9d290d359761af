#include "compiler/svg/stroker.hpp"

#include <algorithm>

namespace sdfc {
namespace {

Vec2 leftOf(Vec2 way) { return {-way.y, way.x}; }

/// A curve so mild that one curve can follow each of its sides.
struct Piece {
  Curve curve;
  /// Whether its joints with the piece before and after lie within one curve of the line.
  bool startsWithin = false, endsWithin = false;

  Vec2 wayAt(double t) const { return glm::normalize(curve.speedAt(t)); }
  Piece reversed() const { return {{curve.c, curve.b, curve.a}, endsWithin, startsWithin}; }
};

/// A side would turn inside out where the curve is tighter than the radius, so there it becomes short
/// straight lines.
void addPieces(const Piece& piece, double radius, std::vector<Piece>& pieces, int splitsLeft = 6) {
  const Curve& curve = piece.curve;
  const Vec2 in = curve.b - curve.a, out = curve.c - curve.b;
  const double shorter = std::min(glm::length(in), glm::length(out)),
               turn = std::abs(wedge(piece.wayAt(0), piece.wayAt(1)));
  const bool isTight = std::abs(wedge(in, out)) * radius > 1.8 * shorter * shorter * shorter;
  if (splitsLeft == 0 || (isTight ? turn < 0.1 : turn < 0.42)) {
    pieces.push_back(isTight ? Piece{straight(curve.a, curve.c), piece.startsWithin, piece.endsWithin}
                             : piece);
    return;
  }
  addPieces({curve.part(0, 0.5), piece.startsWithin, true}, radius, pieces, splitsLeft - 1);
  addPieces({curve.part(0.5, 1), true, piece.endsWithin}, radius, pieces, splitsLeft - 1);
}

class Stroker {
public:
  explicit Stroker(const StrokeStyle& given) : style(given), radius(given.width / 2) {}

  void add(const Run& run) {
    std::vector<Piece> pieces;
    for (const Stretch& stretch : run.stretches) addPieces({stretch.curve}, radius, pieces);
    for (int side = 0; side < 2; ++side) {
      if (side == 0 || run.isClosed) pen.moveTo(pieces[0].curve.a + radius * leftOf(pieces[0].wayAt(0)));
      for (std::size_t i = 0; i < pieces.size(); ++i)
        follow(pieces[i], i + 1 < pieces.size() ? &pieces[i + 1] : run.isClosed ? pieces.data() : nullptr);
      std::ranges::reverse(pieces);
      for (Piece& piece : pieces) piece = piece.reversed();
    }
  }

  Pen pen;

private:
  /// Along its left side, and round to that of the next.
  void follow(const Piece& piece, const Piece* next) {
    const Vec2 first = leftOf(piece.wayAt(0)), way = piece.wayAt(1), last = leftOf(way), end = piece.curve.c;
    const Vec2 onward = next ? next->wayAt(0) : -way, after = leftOf(onward), to = end + radius * after;
    const bool isSmooth = glm::dot(way, onward) > 0.9999;
    const Vec2 reached = isSmooth ? to : end + radius * last;
    if (piece.curve.isStraight())
      pen.lineTo(reached);
    else
      pen.quadraticTo(piece.curve.b + radius * (first + last) / (1 + glm::dot(first, last)), reached);
    if (isSmooth) return;

    const bool isRound =
        next ? piece.endsWithin || style.join == StrokeStyle::Join::Round : style.cap == Cap::Round;
    if (next && wedge(way, onward) > 0) {
      // Through the line itself, the inner side leaves no gap however short the pieces are.
      pen.lineTo(end);
    } else if (isRound && glm::dot(way, onward) < 0.99) {
      pen.arcTo(Vec2(radius), 0, false, false, to);
    } else if (!next && style.cap == Cap::Square) {
      pen.lineTo(reached + radius * way);
      pen.lineTo(to + radius * way);
    } else if (const double spread = 1 + glm::dot(way, onward);
               next && !isRound && style.join == StrokeStyle::Join::Mitre &&
               spread * style.mitreLimit * style.mitreLimit >= 2) {
      pen.lineTo(end + radius * (last + after) / spread);
    }
    pen.lineTo(to);
  }

  StrokeStyle style;
  double radius;
};

} // namespace

std::vector<Curve> contoursOfStroke(const std::vector<Run>& runs, const StrokeStyle& style) {
  Stroker stroker(style);
  for (const Run& run : runs) stroker.add(run);
  return contoursOf(stroker.pen.lines);
}

} // namespace sdfc
