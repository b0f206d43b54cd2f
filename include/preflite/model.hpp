/// @file
/// A verified model, and the only way to get one.
#ifndef PREFLITE_MODEL_HPP_
#define PREFLITE_MODEL_HPP_

#include <stdint.h>

#include "detail/schema/verifier.hpp"
#include "subgraph.hpp"

namespace preflite {

/// A named blob, such as `min_runtime_version`. Names may repeat.
class Metadata : private detail::View {
 public:
  using View::View;

  /// The name.
  constexpr String name() const { return String(table().child(0)); }
  /// The index of its buffer in the model.
  constexpr uint32_t buffer_index() const { return table().number<uint32_t>(1); }
  /// The value.
  constexpr Bytes data() const { return detail::buffer_at(table(), buffer_index()).data(); }
};

/// An input or output of a signature.
class TensorMap : private detail::View {
 public:
  using View::View;

  /// The name that callers use.
  constexpr String name() const { return String(table().child(0)); }
  /// The tensor, by index in the signature's subgraph.
  constexpr uint32_t tensor_index() const { return table().number<uint32_t>(1); }
};

/// A named entry point.
class Signature : private detail::View {
 public:
  using View::View;

  /// Its inputs.
  constexpr List<TensorMap> inputs() const { return List<TensorMap>(table().child(0)); }
  /// Its outputs.
  constexpr List<TensorMap> outputs() const { return List<TensorMap>(table().child(1)); }
  /// Its name, such as "serving_default".
  constexpr String key() const { return String(table().child(2)); }
  /// The subgraph that it runs.
  constexpr uint32_t subgraph_index() const {
    return table().number<uint32_t>(detail::slot::kSignatureSubgraph);
  }
};

/// A model that open_model() has verified. Like every view, it borrows the bytes, is cheap to
/// copy, and reads any field in constant time.
class Model {
 public:
  /// The whole file.
  constexpr Bytes bytes() const { return bytes_; }
  /// The schema version; 3 in every model that today's runtimes accept.
  constexpr uint32_t version() const { return root().number<uint32_t>(0); }
  /// The op code table.
  constexpr List<OperatorCode> operator_codes() const {
    return List<OperatorCode>(root().child(detail::slot::kModelOperatorCodes));
  }
  /// The subgraphs; there is at least one.
  constexpr List<SubGraph> subgraphs() const {
    return List<SubGraph>(root().child(detail::slot::kModelSubgraphs));
  }
  /// What the converter said of it.
  constexpr String description() const { return String(root().child(3)); }
  /// The buffers.
  constexpr List<Buffer> buffers() const {
    return List<Buffer>(root().child(detail::slot::kModelBuffers));
  }
  /// The metadata.
  constexpr List<Metadata> metadata() const { return List<Metadata>(root().child(6)); }
  /// The signatures.
  constexpr List<Signature> signatures() const { return List<Signature>(root().child(7)); }
  /// The value of the first metadata entry of this name; empty if there is none.
  constexpr Bytes find_metadata(const char* name) const {
    for (const Metadata entry : metadata()) {
      if (entry.name() == name) return entry.data();
    }
    return {};
  }
  /// The whole model by field name.
  constexpr Object reflect() const {
    return {root(), static_cast<uint32_t>(detail::TableId::kModel)};
  }

 private:
  friend class Result<Model>;
  friend constexpr Result<Model> open_model(Bytes bytes);

  constexpr Model() = default;
  constexpr explicit Model(Bytes bytes) : bytes_(bytes) {}
  constexpr detail::Table root() const { return {bytes_.data(), detail::load32(bytes_.data())}; }

  Bytes bytes_;
};

/// Verifies every table, vector, string, union, index and data range, and gives the model.
///
/// The bytes may lie at any address. Slots, union members and enum values from a newer schema are
/// accepted. Cost: time linear in the size of the structure (weights are not read), constant stack.
constexpr Result<Model> open_model(Bytes bytes) {
  const Error error = detail::verify_model(bytes);
  if (error.code != ErrorCode::kNone) return error;
  return Model(bytes);
}

}  // namespace preflite

#endif  // PREFLITE_MODEL_HPP_
