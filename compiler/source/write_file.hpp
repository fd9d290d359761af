#pragma once

#include <filesystem>
#include <string_view>

namespace sdfc {

/// Replaces a file in one step, so that a failure leaves it as it was. It follows symbolic links, keeps the
/// file's mode, and writes straight into a device or a pipe. Throws `std::system_error`.
void writeFile(const std::filesystem::path& path, std::string_view bytes);

} // namespace sdfc
