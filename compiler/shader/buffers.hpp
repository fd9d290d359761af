#pragma once
// What is worked out before the picture, and where it is kept. Those who read it know only a function's name.

#include "compiler/glsl/storage.hpp"
#include "compiler/plan/plan.hpp"
#include "compiler/sdfc.hpp"

namespace sdfc {

class ExprWriter;

/// Each round that has a job takes one buffer, after those of the tables, and may read the earlier ones.
enum class Round : std::uint8_t { Poses, Blocks, Cells, Columns, Fields };

/// Texels that one function works out.
struct BufferJob {
  Round round{};
  /// Both are `vec4 f(int i)`. The reader is defined here, and gives what `worker` gave. So is
  /// `int <reader>Room()`, the texels that the job has on this canvas.
  std::string worker, reader;
  /// Whether it is done in every frame, and not only when its stamp is stale.
  bool isLive = false;
  /// The jobs of one round have either a number of texels, or a share of whatever the canvas has room for.
  int texels = 0;
  double share = 0;
  /// How many of its number a small canvas may take away.
  int spare = 0;
};

struct BufferPass {
  /// What becomes its `mainImage`.
  std::string entry;
  /// The side of the square of pixels that one texel stands for, or 0 if it holds data.
  int tile = 0;
  /// Of the arrays that fill it.
  std::size_t slots = 0;
};

class Buffers {
public:
  Buffers(const Plan& written, Module& target) : plan(written), module(target) {}

  /// In the code, in a buffer or in a texture, as the plan says.
  Reader store(const std::string& name, Words words);
  /// An array's item holds four words, and a texel three.
  int wordsPerRead() const { return plan.buffers.storesTables ? 3 : 4; }
  void add(BufferJob job) { jobs.push_back(std::move(job)); }

  /// Defines the readers and the passes, once all else is defined. Throws if the tables do not fit.
  std::vector<BufferPass> finish(const ExprWriter& exprs, const std::vector<Term>& params, bool packsUnlit);

  /// The tables, for a host that binds them.
  std::optional<Texture> texture;
  /// A smaller canvas cannot hold the tables and the poses.
  int leastPixels = 0;

private:
  struct Stored {
    std::string name, reader;
    std::vector<std::uint32_t> words;
    std::size_t perTexel;

    std::size_t texels() const { return (words.size() + perTexel - 1) / perTexel; }
  };
  struct Sheet {
    std::vector<BufferJob> jobs;
    std::size_t slots = 0;
    int texels = 0;
  };

  /// The buffers have the channels that the scene has not taken, and their letters.
  int channelOf(std::size_t buffer) const;
  Term channel(std::size_t buffer) const;
  char letterOf(std::size_t buffer) const { return static_cast<char>('A' + channelOf(buffer)); }
  Term texelAt(std::size_t buffer, const Term& index) const;
  void putTablesInTexture();
  std::vector<Sheet> putTablesInBuffers();
  void addPiece(const Stored& table, std::size_t first, std::size_t end, Sheet& sheet);
  Term hashOf(const std::vector<Sheet>& sheets, std::size_t index, const std::set<std::string>& read,
              const std::vector<Term>& params, Body& body) const;
  std::string definePass(const std::vector<Sheet>& sheets, std::size_t index, const ExprWriter& exprs,
                         const std::vector<Term>& params);
  void defineReaders(const std::vector<BufferJob>& own, std::size_t buffer);
  void defineViewHash(const std::vector<Sheet>& sheets, const std::vector<Term>& params);
  void stirInputs(const std::set<std::string>& read, const Term& hash, Body& body) const;
  /// `result` has `{}` for the texel.
  void addReader(std::string_view head, std::string_view result, std::size_t buffer);
  std::string defineEntry(std::size_t index, const std::string& function);

  const Plan& plan;
  Module& module;
  std::vector<Stored> tables;
  std::vector<BufferJob> jobs;
  std::uint32_t digest = 0;
};

/// The size of a host's buffers of data.
constexpr std::array hostBufferSize{256, 256};

} // namespace sdfc
