#include <preflite/host/app_metadata.hpp>

#include "../../support/app_metadata.hpp"
#include "../target.hpp"

namespace {

// The input is a list of edits, three bytes each, since chance would hardly make either format.
test::File edited(test::File file, preflite::Bytes edits) {
  for (size_t at = 0; at + 3 <= edits.size(); at += 3) {
    const uint8_t* edit = edits.data() + at;
    file[(edit[0] + size_t{256} * edit[1]) % file.size()] = edit[2];
  }
  file.resize(file.size() -
              std::min(file.size(), edits.size() % 3 == 0 ? 0 : size_t{edits.data()[0]}));
  file.shrink_to_fit();
  return file;
}

}  // namespace

void fuzz(preflite::Bytes input) {
  using namespace preflite::host;
  static const test::File kMetadata = test::ClassifierMetadata().bytes();
  static const test::File kArchive =
      test::with_packed({}, {{"labels.txt", "cat\ndog"}, {"b", "c"}});
  const test::File fields = edited(kMetadata, input);
  const test::File archive = edited(kArchive, input);
  AppMetadata metadata;
  detail::read_metadata_fields(test::bytes_of(fields), metadata);
  detail::read_packed_files(test::bytes_of(archive), metadata);
  require(!metadata.fields.compact().empty());
  for (const PackedFile& file : metadata.files) require(labels_in(file).size() <= file.data.size());
}
