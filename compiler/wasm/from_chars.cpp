#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace std {

from_chars_result from_chars(const char* first, const char* last, double& value) {
  double read = 0;
  const auto [end, fault] = fast_float::from_chars(first, last, read);
  if (fault != errc()) return {end, fault};
  const char* exponent = find_if(first, end, [](char c) { return c == 'e' || c == 'E'; });
  const bool hasDigit = any_of(first, exponent, [](char c) { return c >= '1' && c <= '9'; });
  if (hasDigit && (read == 0 || isinf(read))) return {end, errc::result_out_of_range};
  value = read;
  return {end, fault};
}

} // namespace std
