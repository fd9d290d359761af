#include "compiler/glsl/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sdfc {
namespace {

constexpr std::string_view reservedWords =
    " attribute const uniform varying buffer shared coherent volatile restrict readonly writeonly "
    "atomic_uint layout centroid flat smooth noperspective patch sample break continue do for while "
    "switch case default if else subroutine in out inout float double int void bool true false invariant "
    "precise discard return uint lowp mediump highp precision struct common partition active asm class "
    "union enum typedef template this resource goto inline noinline public static extern external "
    "interface long short half fixed unsigned superp input output filter sizeof cast namespace using "
    "packed row_major column_major defined define sampler samplerShadow subpassInput demote "
    "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 "
    "sqrt inversesqrt abs sign floor trunc round roundEven ceil fract mod modf min max clamp mix step "
    "smoothstep isnan isinf floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat fma frexp ldexp "
    "length distance dot cross normalize faceforward reflect refract matrixCompMult outerProduct "
    "transpose determinant inverse lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual any "
    "all not uaddCarry usubBorrow umulExtended imulExtended bitfieldExtract bitfieldInsert "
    "bitfieldReverse bitCount findLSB findMSB texture texelFetch texelFetchOffset dFdx dFdy fwidth noise1 "
    "noise2 noise3 noise4 barrier ftransform "
    "main mainImage map iResolution iTime iTimeDelta iFrameRate iSampleRate iChannelTime iFrame iMouse "
    "iDate iChannelResolution iChannel0 iChannel1 iChannel2 iChannel3 iCh0 iCh1 iCh2 iCh3 st_assert "
    "shadertoy_out_color HW_PERFORMANCE VULKAN RAW_STEPS RAW_EVALS viewOrbit iView iProjection "
    "iViewportOrigin sdfcColor SdfcFrame ifFragCoordOffsetUniform passTime passFrame passMouse "
    "passResolution "
    "HELD_TIME SCENE_TIME ";

/// Families of types and functions, such as `dvec3`, `usampler2DArray` and `textureLod`.
constexpr std::array<std::string_view, 8> typePrefixes{"", "i", "u", "b", "d", "h", "f", "un"};
constexpr std::array<std::string_view, 2> sizedTypes{"vec", "mat"};
constexpr std::array<std::string_view, 7> families{"sampler", "image", "texture",      "pack",
                                                   "atomic",  "dFd",   "interpolateAt"};

bool isAmong(std::string_view words, std::string_view name) {
  return words.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

bool isInFamily(std::string_view name) {
  const auto continuesWith = [&](std::string_view stem, char low, char high) {
    return name.starts_with(stem) && name.size() > stem.size() && name[stem.size()] >= low &&
           name[stem.size()] <= high;
  };
  return std::ranges::any_of(sizedTypes, [&](auto stem) { return continuesWith(stem, '2', '4'); }) ||
         std::ranges::any_of(families, [&](auto stem) {
           return continuesWith(stem, '1', 'Z') || continuesWith(stem, 'x', 'y');
         });
}

} // namespace

bool isReserved(std::string_view name) {
  return isAmong(reservedWords, name) || std::ranges::any_of(typePrefixes, [&](std::string_view prefix) {
           return name.starts_with(prefix) && isInFamily(name.substr(prefix.size()));
         });
}

std::string legalName(std::string_view name) {
  constexpr std::size_t longest = 200;
  std::string legal;
  for (const char c : name.substr(0, longest)) {
    const bool isPlain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (isPlain || !legal.ends_with('_')) legal += isPlain ? c : '_';
  }
  for (const std::string_view prefix : {"gl_", "GL_", "webgl_", "_webgl_"})
    if (legal.starts_with(prefix)) legal.insert(0, "my_", prefix[0] == '_' ? 2 : 3);
  return isReserved(legal) && !legal.ends_with('_') ? legal + '_' : legal;
}

std::string capitalized(std::string_view name) {
  const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string capitals;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (i > 0 && isLower(name[i - 1]) && name[i] >= 'A' && name[i] <= 'Z') capitals += '_';
    capitals += isLower(name[i]) ? static_cast<char>(name[i] - 'a' + 'A') : name[i];
  }
  return capitals;
}

std::string joinedName(std::string_view first, std::string_view second) {
  std::string name = fmt::format("{}{}", first, second);
  if (char& next = name[first.size()]; !first.empty() && next >= 'a' && next <= 'z') next += 'A' - 'a';
  return name;
}

std::string Names::fresh(std::string_view wanted) {
  const std::string stem = legalName(wanted);
  std::string name = stem;
  for (int& number = lastNumber[stem]; !taken.insert(name).second;)
    name = legalName(fmt::format("{}{}", stem, ++number + 1));
  return '$' + name;
}

std::map<std::string, std::string, std::less<>> finalNames(const std::vector<const Definition*>& definitions,
                                                           std::string_view prefix) {
  std::set<std::string_view> globals, macros, marked, clashing;
  std::set<std::string, std::less<>> spelled;
  for (const Definition* definition : definitions) {
    globals.insert(definition->names.begin(), definition->names.end());
    if (definition->kind == Definition::Kind::Verbatim)
      for (const std::string_view name : definition->names)
        macros.insert(name.substr(isOwnName(name) ? 0 : 1));
  }
  // A local variable may share a name with a global, in a function that does not use the global.
  for (const Definition* definition : definitions) {
    std::set<std::string_view> used;
    for (const Identifier& identifier : identifiersOf(definition->code)) used.insert(identifier.name);
    for (const std::string_view name : used) {
      const std::string& plain = *spelled.emplace(name.substr(isOwnName(name) ? 0 : 1)).first;
      if (isOwnName(name)) continue;
      marked.insert(name);
      const bool isTaken =
          name[0] == '`' ? used.contains('$' + plain) || used.contains('@' + plain) || macros.contains(plain)
                         : globals.contains(plain);
      if (isTaken || used.contains(plain)) clashing.insert(name);
    }
  }
  const auto another = [&](std::string_view name, std::string_view ending) {
    std::string other = legalName(fmt::format("{}{}", name, ending));
    while (!spelled.insert(other).second) other += 'x';
    return other;
  };

  std::map<std::string, std::string, std::less<>> spellings;
  for (const std::string_view name : marked) spellings.emplace(name, name.substr(1));
  for (const std::string_view name : clashing) {
    if (name[0] == '@')
      spellings.emplace(name.substr(1), another(name.substr(1), "_own"));
    else
      spellings[std::string(name)] = another(name.substr(1), "_");
  }
  if (prefix.empty()) return spellings;
  for (const std::string_view name : globals) {
    std::string& spelling = spellings.emplace(name, name).first->second;
    spelling = legalName(fmt::format("{}{}", prefix, spelling));
  }
  return spellings;
}

} // namespace sdfc
