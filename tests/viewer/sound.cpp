#include "runtime/host/sound.hpp"

#include "tests/viewer/harness.hpp"

#include <numbers>

using sdfview::Sound, sdfview::SoundTexels;

TEST_CASE("a tone has the level that Web Audio's analyser gives it, from when it starts") {
  constexpr int bin = 100;
  std::vector<float> samples(std::size_t{2} * Sound::sampleRate);
  for (std::size_t i = Sound::sampleRate; i < samples.size(); ++i)
    samples[i] = float(0.01 * std::sin(2 * std::numbers::pi * bin * double(i) / 2048));
  const Sound sound(samples);
  CHECK(sound.at(0.99) == SoundTexels());
  const auto spectrum = sound.at(1.9).texels[SoundTexels::Spectrum];
  // Half of the amplitude, by the mean of Blackman's window, between -100 and -30 dB.
  CHECK(int(spectrum[bin]) == Approx(255 * (20 * std::log10(0.005 * 0.42) + 100) / 70).margin(1.5));
  CHECK(spectrum[bin + 10] == 0);
}

TEST_CASE("a sound moves a scene in step with its time, a film gets the sound, and --keys holds keys") {
  const Workplace place;
  REQUIRE(place.run({"ffmpeg", "-f", "lavfi", "-i", "aevalsrc='gte(t,0.5)*sin(2*PI*2153*t)':d=1", "tone.wav"})
              .status == 0);
  place.write("s.sdf", "circle(1).paint([step(0.5, audio(0.196)), if key(\"left\") then 1 else 0, 0])");
  const auto middleOf = [&](const Words& more) {
    REQUIRE(place.run(Words{viewer, "s.sdf", "--size", "8x8", "-o", "a.png"} + more).status == 0);
    return readPng(place / "a.png").at(4, 4);
  };
  CHECK(middleOf({"--audio", "tone.wav", "--time", "0.45"}) == Rgb{0, 0, 0});
  CHECK(middleOf({"--audio", "tone.wav", "--time", "0.6"}) == Rgb{255, 0, 0});
  CHECK(middleOf({"--keys", "space,left"}) == Rgb{0, 255, 0});

  REQUIRE(
      place.run({viewer, "s.sdf", "--size", "16x16", "--audio", "tone.wav", "--time", "0.6", "-o", "a.mp4"})
          .status == 0);
  const Sound kept = Sound::read(place / "a.mp4");
  CHECK(kept.seconds() == Approx(0.4).margin(0.06));
  CHECK(kept.at(0.1).texels[SoundTexels::Spectrum][100] > 200);

  for (const char* file : {"none.mp3", "s.sdf"}) {
    const Outcome outcome = place.run({viewer, "s.sdf", "--audio", file, "-o", "b.png"});
    CHECK((outcome.status == 1 && contains(outcome.errors, file)));
  }
}
