#include "support/app_metadata.hpp"

#include <preflite/host/app_metadata.hpp>

#include "support/host.hpp"

using namespace test;

namespace {

File described_by(const File& metadata) {
  return ModelBuilder().metadata("TFLITE_METADATA", metadata).build();
}

// "name kind: label|label; ..." for each packed file, and then the faults.
std::string packed_gist(const File& file) {
  const Loaded model(file);
  const AppMetadata metadata = read_app_metadata(model.graph.model());
  std::vector<std::string> parts;
  for (const PackedFile& packed : metadata.files)
    parts.push_back(cat(packed.name, packed.kind == FileKind::kLabels ? " labels: " : " other: ",
                        join(labels_in(packed), "|")));
  parts.insert(parts.end(), metadata.faults.begin(), metadata.faults.end());
  return join(parts, "; ");
}

}  // namespace

TEST_CASE("metadata gives the name, the normalization and each output's files") {
  const Loaded model(
      with_packed(described_by(ClassifierMetadata().bytes()), {{"labels.txt", "a"}}));
  const AppMetadata metadata = read_app_metadata(model.graph.model());
  CHECK(metadata.name == "Pets");
  CHECK(metadata.version == "v1");
  CHECK(metadata.inputs.at(0).name == "image");
  CHECK(metadata.inputs.at(0).mean == std::vector<float>{127.5F});
  CHECK(metadata.inputs.at(0).deviation == std::vector<float>{2, 3, 4});
  CHECK(metadata.outputs.at(0).files == std::vector<std::string>{"labels.txt"});
  CHECK_HAS(metadata.fields.compact(), R"("options": {"global_score_threshold": 0.5})");
  CHECK((metadata.faults.empty() && !metadata.has_unread_parts));
}

TEST_CASE("labels read the same however they were saved and packed") {
  const File plain = ModelBuilder().build();
  CHECK(packed_gist(plain).empty());
  for (const char* saved : {"cat\n\nsea lion",
                            "\xef\xbb\xbf"
                            "cat \r\n\r\nsea lion\r\n\r\n"}) {
    for (const size_t origin : {size_t{0}, plain.size()})
      CHECK(packed_gist(with_packed(plain, {{"L.TXT", saved}}, origin)) ==
            "L.TXT labels: cat||sea lion");
  }
  File padded = with_packed(plain, {{"a.bin", "x"}, {"folder/", ""}});
  padded.resize(padded.size() + 9);
  CHECK(packed_gist(padded) == "a.bin other: x");
  CHECK(packed_gist(with_packed(plain, {{"l.txt", "deflated"}}, 0, 8)) == "l.txt labels: ");
}

TEST_CASE("the metadata says what a file is for, and a missing one is a fault") {
  ClassifierMetadata metadata;
  metadata.labels = "classes";
  CHECK(packed_gist(with_packed(described_by(metadata.bytes()), {{"classes", "a"}})) ==
        "classes labels: a");
  CHECK(packed_gist(described_by(metadata.bytes())) ==
        "the metadata names \"classes\", which is not packed");
  metadata.labels = "calibration.txt";
  metadata.labels_type = 4;
  CHECK(packed_gist(with_packed(described_by(metadata.bytes()), {{"calibration.txt", "1"}})) ==
        "calibration.txt other: 1");
}

TEST_CASE("damaged metadata and archives are faults, and never read out of bounds") {
  const File sound = ClassifierMetadata().bytes();
  CHECK_HAS(packed_gist(described_by(File(16))), "lacks the identifier M001");
  CHECK_HAS(packed_gist(described_by({sound.begin(), sound.begin() + 90})), "is damaged");
  const Value word = text(std::string(1000, 'x'));
  const Value group = slotted({{1, tables(std::vector<Value>(1000, word))}});
  CHECK_HAS(packed_gist(described_by(
                metadata_file(slotted({{3, tables({slotted({{7, tables({group})}})})}})))),
            "is damaged");
  size_t faults = 0;
  for (size_t at = 0; at < sound.size(); ++at) {
    File changed = sound;
    changed[at] ^= 0x84;
    if (has(packed_gist(described_by(changed)), "is damaged")) ++faults;
  }
  CHECK(faults > sound.size() / 4);
  const File plain = ModelBuilder().build();
  const File archive = with_packed(plain, {{"a.txt", "one"}, {"b.txt", "two"}});
  faults = 0;
  for (size_t at = plain.size(); at < archive.size(); ++at) {
    File changed = archive;
    changed[at] ^= 0x84;
    if (has(packed_gist(changed), "archive of packed files is damaged")) ++faults;
  }
  CHECK(faults > 40);
}
