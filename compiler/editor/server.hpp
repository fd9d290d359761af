#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sdfc {

/// The language server, apart from any transport. It does all its work inside `receive`.
class LanguageServer {
public:
  LanguageServer();
  ~LanguageServer();

  /// Takes one JSON-RPC message, without framing, and gives those to send back. An edit is not analysed while
  /// another message is waiting.
  std::vector<std::string> receive(std::string_view message, bool isMoreWaiting = false);
  /// The status to end with, once the client has said `exit`.
  std::optional<int> exitStatus() const;

private:
  class Conversation;
  std::unique_ptr<Conversation> conversation;
};

} // namespace sdfc
