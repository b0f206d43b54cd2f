// Decodes TFLite Metadata, a FlatBuffer of its own that nobody has verified.
#ifndef PREFLITE_HOST_DETAIL_METADATA_WALKER_HPP_
#define PREFLITE_HOST_DETAIL_METADATA_WALKER_HPP_

#include <string_view>
#include <vector>

#include "../../../detail/wire/cursor.hpp"
#include "../../json.hpp"
#include "schema.hpp"

namespace preflite {
namespace host {
namespace detail {

// The schema has no cycle, so the depth is bounded; the cursor's budget bounds the rest.
class MetadataWalker {
 public:
  explicit MetadataWalker(Bytes bytes) : cursor_(bytes) { cursor_.allow(cursor_.wire().size()); }

  // Null if it is damaged.
  Json root() {
    constexpr Word kIdentifier = 0x3130304d;  // "M001"
    const Word root = cursor_.root(kIdentifier);
    Json json = cursor_.ok() ? table(root, "ModelMetadata") : Json();
    return cursor_.ok() ? std::move(json) : Json();
  }

  Error error() const { return cursor_.error(); }
  bool saw_newer_fields() const { return saw_newer_fields_; }

 private:
  using Word = preflite::detail::Word;

  // Each value takes far more memory than its bytes in the file.
  static constexpr size_t kMostValues = 200'000;

  bool pays_for_value(Word at) {
    if (++value_count_ > kMostValues) cursor_.fail(ErrorCode::kTooMuchWork, at);
    return cursor_.charge(1, at);
  }

  Json table(Word at, std::string_view kind) {
    Json json = Json::object();
    Word slot = 0;
    for (const MetadataField& field : kMetadataFields) {
      if (field.table != kind || !cursor_.ok()) continue;
      if (field.form == MetadataForm::kUnion) {
        add_member(json, at, slot++, field);
      } else if (Json found = value(at, slot, field); !found.is_null() && pays_for_value(at)) {
        json.set(field.name, std::move(found));
      }
      ++slot;
    }
    // Writers leave out the slots after the last that they fill.
    Word entries = 0;
    Word bytes = 0;
    if (cursor_.ok() && cursor_.wire().vtable(at, entries, bytes) && bytes > 2 * slot)
      saw_newer_fields_ = true;
    return json;
  }

  Word byte_in(Word at, Word slot) {
    const Word place = cursor_.field(at, slot, 1);
    return place != 0 ? cursor_.wire().u8(place) : 0;
  }

  Json child(Word at, Word slot, std::string_view kind) {
    const Word place = cursor_.field(at, slot, 4);
    return place != 0 ? table(cursor_.follow(place), kind) : Json();
  }

  void add_member(Json& json, Word at, Word slot, const MetadataField& field) {
    const Word tag = byte_in(at, slot);
    const std::vector<std::string_view> members = split(field.refers_to);
    saw_newer_fields_ = saw_newer_fields_ || tag > members.size();
    if (tag == 0 || tag > members.size()) return;
    json.set(cat(field.name, "_type"), members[tag - 1]);
    if (Json member = child(at, slot + 1, members[tag - 1]); !member.is_null())
      json.set(field.name, std::move(member));
  }

  Bytes bytes_at(Word vector) {
    Word count = 0;
    if (vector == 0 || !cursor_.wire().vector(vector, 0, count))
      cursor_.fail(ErrorCode::kBadVector, vector);
    return cursor_.charge(count, vector) ? Bytes(cursor_.wire().address(vector + 4), count)
                                         : Bytes();
  }

  float real_at(Word at) const {
    return at != 0 ? Vector<float>(Bytes(cursor_.wire().address(at), 4))[0] : 0;
  }

  Json value(Word at, Word slot, const MetadataField& field) {
    switch (field.form) {
      case MetadataForm::kUnsigned:
        return cursor_.u32(cursor_.field(at, slot, 4));
      case MetadataForm::kSigned:
        return static_cast<int32_t>(cursor_.u32(cursor_.field(at, slot, 4)));
      case MetadataForm::kReal:
        return real_at(cursor_.field(at, slot, 4));
      case MetadataForm::kEnum: {
        const std::vector<std::string_view> names = split(field.refers_to);
        const Word number = byte_in(at, slot);
        return number < names.size() ? Json(names[number]) : Json(number);
      }
      case MetadataForm::kTable:
        return child(at, slot, field.refers_to);
      case MetadataForm::kText:
      case MetadataForm::kBytes: {
        const Word vector = cursor_.vector(at, slot, 0);
        if (vector == 0) return {};
        const Bytes bytes = bytes_at(vector);
        return field.form == MetadataForm::kText ? Json(view_of(bytes)) : Json::byte_array(bytes);
      }
      default:
        return list(cursor_.vector(at, slot, 2), field);
    }
  }

  Json list(Word vector, const MetadataField& field) {
    if (vector == 0) return {};
    Json json = Json::array();
    for (Word i = 0; i < cursor_.u32(vector) && pays_for_value(vector); ++i) {
      const Word place = vector + 4 + 4 * i;
      if (field.form == MetadataForm::kReals) {
        json.push(real_at(place));
      } else if (field.form == MetadataForm::kUnsigneds) {
        json.push(cursor_.u32(place));
      } else if (field.form == MetadataForm::kTexts) {
        json.push(view_of(bytes_at(cursor_.follow(place))));
      } else {
        json.push(table(cursor_.follow(place), field.refers_to));
      }
    }
    return json;
  }

  preflite::detail::Cursor cursor_;
  size_t value_count_ = 0;
  bool saw_newer_fields_ = false;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_METADATA_WALKER_HPP_
