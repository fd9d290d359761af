#include "tests/support/catch.hpp"
#include "tests/support/shell.hpp"

#include <fmt/format.h>

#include <map>
#include <vector>

using namespace sdfc;

namespace {

const std::filesystem::path releaseFolder = SDFC_SOURCE_DIR "/tests/release";
const std::string meshScene = "melt";

struct Sample {
  std::string point;
  double field;
};

void checkFields(const std::string& scene, double tolerance) {
  std::map<std::string, std::vector<Sample>> samplesByTime;
  std::ifstream record(releaseFolder / "fields.txt");
  std::string name, recordedTime, x, y, z;
  for (double field = 0; record >> name >> recordedTime >> x >> y >> z >> field;)
    if (name == scene) samplesByTime[recordedTime].push_back({fmt::format("{} {} {}", x, y, z), field});
  CAPTURE(scene);
  REQUIRE(record.eof());
  REQUIRE(samplesByTime.size() == 2);

  const ShellFolder folder;
  const std::string path = releaseFolder / "scenes" / (scene + ".sdf");
  for (const auto& [time, samples] : samplesByTime) {
    std::string points;
    for (const Sample& sample : samples) points += sample.point + "\n";
    folder.write("points", points);
    const auto outcome = folder.run(fmt::format("sdfc eval '{}' --time {} <points", path, time));
    CAPTURE(time, outcome.err);
    REQUIRE(outcome.status == 0);
    std::istringstream answers(outcome.out);
    for (const Sample& sample : samples) {
      CAPTURE(sample.point);
      double field = 0;
      REQUIRE(answers >> field);
      CHECK(std::abs(field - sample.field) <= tolerance);
    }
  }
}

} // namespace

TEST_CASE("the released examples keep their fields") {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(releaseFolder / "scenes")) {
    if (entry.path().stem() == meshScene) continue;
    checkFields(entry.path().stem(), 1e-9);
    ++count;
  }
  CHECK(count == 17);
}

#if SDFC_MESH_IMPORT
// A bake is in single precision, and Embree's last bits depend on the processor.
TEST_CASE("the released mesh example keeps its field") { checkFields(meshScene, 1e-4); }
#endif
