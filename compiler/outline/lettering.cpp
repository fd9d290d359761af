#include "compiler/outline/lettering.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/problem.hpp"
#include "compiler/source/wording.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fribidi.h>
#include <hb-ot.h>
#include <memory>
#include <utf8cpp/utf8.h>

namespace sdfc {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;
using Characters = std::vector<std::uint32_t>;

/// Characters of one direction and script.
struct ScriptRun {
  int first, count;
  bool isRightToLeft;
  hb_script_t script;
};

/// From left to right.
std::vector<ScriptRun> runsOf(const Characters& line) {
  std::vector<hb_script_t> scripts(line.size());
  hb_script_t current = HB_SCRIPT_COMMON;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), line[i]);
    if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED) {
      if (current == HB_SCRIPT_COMMON) std::ranges::fill(scripts, own);
      current = own;
    }
    scripts[i] = current;
  }
  std::vector<FriBidiStrIndex> order(line.size());
  std::vector<FriBidiLevel> levels(line.size());
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (!fribidi_log2vis(line.data(), static_cast<int>(line.size()), &direction, nullptr, nullptr, order.data(),
                       levels.data()))
    throw std::bad_alloc();
  std::vector<ScriptRun> runs;
  for (const int at : order) {
    if (runs.empty() || levels[runs.back().first] != levels[at] || runs.back().script != scripts[at])
      runs.push_back({at, 0, levels[at] % 2 == 1, scripts[at]});
    runs.back().first = std::min(runs.back().first, at);
    ++runs.back().count;
  }
  return runs;
}

Owned<hb_draw_funcs_t> penFunctions() {
  Owned<hb_draw_funcs_t> functions(hb_draw_funcs_create(), hb_draw_funcs_destroy);
  using Funcs = hb_draw_funcs_t*;
  using State = hb_draw_state_t*;
  hb_draw_funcs_set_move_to_func(
      functions.get(),
      [](Funcs, void* pen, State, float x, float y, void*) {
        static_cast<Pen*>(pen)->moveTo({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      functions.get(),
      [](Funcs, void* pen, State, float x, float y, void*) {
        static_cast<Pen*>(pen)->lineTo({x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_quadratic_to_func(
      functions.get(),
      [](Funcs, void* pen, State, float u, float v, float x, float y, void*) {
        static_cast<Pen*>(pen)->quadraticTo({u, v}, {x, y});
      },
      nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(
      functions.get(),
      [](Funcs, void* pen, State, float s, float t, float u, float v, float x, float y, void*) {
        static_cast<Pen*>(pen)->cubicTo({s, t}, {u, v}, {x, y});
      },
      nullptr, nullptr);
  return functions;
}

Owned<hb_font_t> fontOf(const Typeface& typeface) {
  const Owned<hb_blob_t> blob(
      hb_blob_create(typeface.bytes.data(), typeface.bytes.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr),
      hb_blob_destroy);
  const Owned<hb_face_t> face(hb_face_create(blob.get(), 0), hb_face_destroy);
  if (hb_face_get_glyph_count(face.get()) == 0)
    throw CompileError(typeface.span, typeface.name + " is damaged, or is not a TrueType or OpenType font",
                       typeface.bytes.starts_with("wOF") ? "this is a web font: use its .ttf or .otf" : "");
  return {hb_font_create(face.get()), hb_font_destroy};
}

/// Sets lines in the font's own units.
class Typesetter {
public:
  Typesetter(const Typeface& chosen, Span place) : typeface(chosen), request(place) {}

  double em() const { return hb_face_get_upem(hb_font_get_face(font.get())); }

  double lineHeight() const {
    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(font.get(), HB_DIRECTION_LTR, &extents);
    return extents.ascender - extents.descender + extents.line_gap;
  }

  double capitalHeight() const {
    hb_position_t height = 0;
    hb_ot_metrics_get_position_with_fallback(font.get(), HB_OT_METRICS_TAG_CAP_HEIGHT, &height);
    return height;
  }

  void addLine(const Characters& line, double baseline, double anchor) {
    const std::size_t first = curves.size();
    Vec2 at(0, baseline);
    for (const ScriptRun& run : runsOf(line)) addRun(line, run, at);
    for (Curve& curve : std::span(curves).subspan(first))
      for (Vec2* p : {&curve.a, &curve.b, &curve.c}) *p = (*p - Vec2(anchor * at.x, 0)) / em();
  }

  std::vector<Curve> curves;

private:
  void addRun(const Characters& line, const ScriptRun& run, Vec2& at) {
    const Owned<hb_buffer_t> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_codepoints(buffer.get(), line.data(), static_cast<int>(line.size()), run.first, run.count);
    hb_buffer_set_direction(buffer.get(), run.isRightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer.get(), run.script);
    hb_buffer_set_cluster_level(buffer.get(), HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
    hb_shape(font.get(), buffer.get(), nullptr, 0);
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), nullptr);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    for (unsigned i = 0; i < hb_buffer_get_length(buffer.get()); ++i) {
      const Vec2 origin = at + Vec2(places[i].x_offset, places[i].y_offset);
      for (const Curve& curve : draw(glyphs[i].codepoint, line[glyphs[i].cluster]))
        curves.push_back({origin + curve.a, origin + curve.b, origin + curve.c});
      at.x += places[i].x_advance;
      limits::curves.check(static_cast<double>(curves.size()), request);
    }
  }

  std::vector<Curve> draw(hb_codepoint_t glyph, std::uint32_t character) const {
    const auto named = [&] {
      std::string letter;
      utf8::append(character, std::back_inserter(letter));
      return fmt::format("{} (U+{:04X})", ticked(letter), character);
    };
    if (glyph == 0)
      throw CompileError(request, fmt::format("{} has no glyph for {}", typeface.name, named()),
                         "give a font that has it, as in `font=\"name.ttf\"`");
    Pen pen;
#if HB_VERSION_ATLEAST(7, 0, 0)
    hb_font_draw_glyph(font.get(), glyph, functions.get(), &pen);
#else
    hb_font_get_glyph_shape(font.get(), glyph, functions.get(), &pen);
#endif
    std::vector<Curve> contours = contoursOf(pen.lines);
    hb_codepoint_t plain = 0;
    hb_font_get_nominal_glyph(font.get(), character, &plain);
    const hb_unicode_general_category_t kind =
        hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    const bool needsInk = kind >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
                          kind <= HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL &&
                          kind != HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
    if (contours.empty() && glyph == plain && needsInk)
      throw CompileError(typeface.span, fmt::format("{} has no outline for {}", typeface.name, named()),
                         "the file is damaged, or holds pictures and not curves");
    return contours;
  }

  const Typeface& typeface;
  Span request;
  Owned<hb_font_t> font = fontOf(typeface);
  Owned<hb_draw_funcs_t> functions = penFunctions();
};

} // namespace

std::vector<Curve> lettering(std::string_view text, const Typeface& typeface, double anchor, Span request) {
  Typesetter setter(typeface, request);
  std::vector<Characters> lines(1);
  for (const char32_t character : utf8::utf8to32(text))
    if (character == '\n')
      lines.emplace_back();
    else
      lines.back().push_back(character);
  double baseline =
      (static_cast<double>(lines.size() - 1) * setter.lineHeight() - setter.capitalHeight()) / 2;
  for (const Characters& line : lines) {
    if (!line.empty()) setter.addLine(line, baseline, anchor);
    baseline -= setter.lineHeight();
  }
  return std::move(setter.curves);
}

} // namespace sdfc
