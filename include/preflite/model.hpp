/// @file
/// A verified model, and the only way to get one.
#ifndef PREFLITE_MODEL_HPP_
#define PREFLITE_MODEL_HPP_

#include "detail/needs_cxx14.hpp"
#ifdef PREFLITE_HAS_CXX14

#include <stdint.h>

#include "detail/schema/verifier.hpp"
#include "subgraph.hpp"

namespace preflite {

/// A named blob, such as `min_runtime_version`. Names may repeat.
class Metadata : private detail::View {
 public:
  using View::View;

  /// The name.
  constexpr String name() const { return detail::value_in(table(), PREFLITE_KEY(Metadata, name)); }
  /// The index of its buffer in the model.
  constexpr uint32_t buffer_index() const {
    return detail::value_in(table(), PREFLITE_KEY(Metadata, buffer));
  }
  /// The value.
  constexpr Bytes data() const { return detail::buffer_at(table(), buffer_index()).data(); }
};

/// An input or output of a signature.
class TensorMap : private detail::View {
 public:
  using View::View;

  /// The name that callers use.
  constexpr String name() const { return detail::value_in(table(), PREFLITE_KEY(TensorMap, name)); }
  /// The tensor, by index in the signature's subgraph.
  constexpr uint32_t tensor_index() const {
    return detail::value_in(table(), PREFLITE_KEY(TensorMap, tensor_index));
  }
};

/// A named entry point.
class Signature : private detail::View {
 public:
  using View::View;

  /// Its inputs.
  constexpr List<TensorMap> inputs() const {
    return List<TensorMap>(detail::value_in(table(), PREFLITE_KEY(SignatureDef, inputs)));
  }
  /// Its outputs.
  constexpr List<TensorMap> outputs() const {
    return List<TensorMap>(detail::value_in(table(), PREFLITE_KEY(SignatureDef, outputs)));
  }
  /// Its name, such as "serving_default".
  constexpr String key() const {
    return detail::value_in(table(), PREFLITE_KEY(SignatureDef, signature_key));
  }
  /// The subgraph that it runs.
  constexpr uint32_t subgraph_index() const {
    return detail::value_in(table(), PREFLITE_KEY(SignatureDef, subgraph_index));
  }
};

/// A model that open_model() has verified. Like every view, it borrows the bytes, is cheap to
/// copy, and reads any field in constant time.
class Model {
 public:
  /// The whole file.
  constexpr Bytes bytes() const { return bytes_; }
  /// The schema version; 3 in every model that today's runtimes accept.
  constexpr uint32_t version() const {
    return detail::value_in(root(), PREFLITE_KEY(Model, version));
  }
  /// The op code table.
  constexpr List<OperatorCode> operator_codes() const {
    return List<OperatorCode>(detail::value_in(root(), PREFLITE_KEY(Model, operator_codes)));
  }
  /// The subgraphs; there is at least one.
  constexpr List<SubGraph> subgraphs() const {
    return List<SubGraph>(detail::value_in(root(), PREFLITE_KEY(Model, subgraphs)));
  }
  /// What the converter said of it.
  constexpr String description() const {
    return detail::value_in(root(), PREFLITE_KEY(Model, description));
  }
  /// The buffers.
  constexpr List<Buffer> buffers() const {
    return List<Buffer>(detail::value_in(root(), PREFLITE_KEY(Model, buffers)));
  }
  /// The metadata.
  constexpr List<Metadata> metadata() const {
    return List<Metadata>(detail::value_in(root(), PREFLITE_KEY(Model, metadata)));
  }
  /// The signatures.
  constexpr List<Signature> signatures() const {
    return List<Signature>(detail::value_in(root(), PREFLITE_KEY(Model, signature_defs)));
  }
  /// The value of the first metadata entry of this name; empty if there is none.
  constexpr Bytes find_metadata(const char* name) const {
    for (const Metadata entry : metadata()) {
      if (entry.name() == name) return entry.data();
    }
    return {};
  }
  /// The whole model by field name.
  constexpr Object reflect() const { return {root(), detail::TableId::kModel}; }

 private:
  friend class Result<Model>;
  friend constexpr Result<Model> open_model(Bytes bytes);

  constexpr Model() = default;
  constexpr explicit Model(Bytes bytes) : bytes_(bytes) {}
  constexpr detail::Table root() const {
    return detail::Table(bytes_.data(), detail::load32(bytes_.data()));
  }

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

#endif  // PREFLITE_HAS_CXX14
#endif  // PREFLITE_MODEL_HPP_
