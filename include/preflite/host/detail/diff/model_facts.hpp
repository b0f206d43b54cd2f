// All that bears on the result in one model's tensors and layers, as numbers that are equal where
// that is. Names, indices, calibration's minimum and maximum, and `has_rank` do not: no runtime
// computes with them.
#ifndef PREFLITE_HOST_DETAIL_DIFF_MODEL_FACTS_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_MODEL_FACTS_HPP_

#include <algorithm>
#include <cstring>
#include <map>
#include <vector>

#include "../../../detail/tflm/arena/offline_plan.hpp"
#include "../../summary.hpp"
#include "../graph/lookup_tables.hpp"
#include "flow.hpp"
#include "numbering.hpp"

namespace preflite {
namespace host {
namespace detail {

struct TensorFacts {
  Number form = 0;      // Its type and shape, and whether it is a variable.
  Number values = 0;    // Its data, with all that it takes to unpack them.
  Number scales = 0;    // Its plain scales and zero points.
  Number layout = 0;    // How any other kind of quantization is laid out,
  Number blocks = 0;    // and its numbers.
  int32_t offset = -1;  // Its place in the offline plan.
};

// From loose to strict. Which subgraphs it calls, and what its variable is named, play no part.
struct LayerFacts {
  Number op = 0;
  Number options = 0;
  Number shaped = 0;                    // With its options and its operands' forms.
  Number exact = 0;                     // With its constants and scales too.
  const TensorInfo* largest = nullptr;  // Its largest trained constant, if it has any.
  Number weights = 0;                   // Its op, and that.
};

class ModelFacts {
 public:
  ModelFacts(const Graph& graph, Numbering& numbering)
      : graph_(graph), numbers_(numbering), tables_(lookup_tables(graph)) {
    const preflite::detail::tflm::OfflinePlan plan{
        preflite::detail::tflm::GraphView(graph.model())};
    has_bad_plan_ = plan.is_bad();
    list_external_buffers();
    const bool has_resources =
        std::any_of(graph.tensors().begin(), graph.tensors().end(),
                    [](const TensorInfo* tensor) { return tensor->type == TensorType::kResource; });
    size_t count = 0;
    for (const Field subgraph : graph.model().reflect().field("subgraphs")) {
      const SubgraphInfo& info = graph.subgraphs()[flows_.size()];
      flows_.emplace_back(info, has_resources);
      std::vector<TensorFacts>& tensors = tensors_.emplace_back();
      for (const Field tensor : subgraph.as_object().value().field("tensors")) {
        tensors.push_back(facts_of(info.tensors[tensors.size()], tensor.as_object().value()));
        tensors.back().offset = std::max(plan.offset_of(count++), -1);
      }
      for (const TensorInfo& tensor : info.tensors) add_details(tensor, tensors);
      layers_.emplace_back();
      for (const Node& node : info.nodes) layers_.back().push_back(facts_of(node));
    }
  }

  const Graph& graph() const { return graph_; }
  const Flow& flow(size_t subgraph) const { return flows_[subgraph]; }
  const std::vector<LayerFacts>& layers(size_t subgraph) const { return layers_[subgraph]; }
  const LayerFacts& of(const Node& node) const { return layers_[node.subgraph][node.index]; }
  const TensorFacts& of(const TensorInfo& tensor) const {
    return tensors_[tensor.subgraph][tensor.index];
  }
  bool is_compressed(const TensorInfo& tensor) const {
    return tables_.of_tensor.count(&tensor) != 0;
  }
  bool has_bad_plan() const { return has_bad_plan_; }
  bool has_bad_tables() const { return tables_.is_damaged; }

  Operands intermediates_of(const Node& node) const {
    Operands tensors;
    for (const int32_t index : node.view.intermediates())
      tensors.push_back(
          index == kNoTensor
              ? nullptr
              : &graph_.subgraphs()[node.subgraph].tensors[static_cast<size_t>(index)]);
    return tensors;
  }

 private:
  static uint64_t unsigned_of(int64_t number) { return static_cast<uint64_t>(number); }

  void add(Recipe& recipe, const Field& field) {
    if (field.type() == FieldType::kObject) {
      recipe << field.size();
      for (const Field item : field) add(recipe, item);
      if (field.is_list()) return;
      for (const Field inner : field.as_object().value()) add(recipe, inner);
    } else if (field.is_list()) {
      recipe << numbers_.of(field.bytes());
    } else if (field.type() == FieldType::kString) {
      recipe << numbers_.of(field.as_string().value().bytes());
    } else if (field.type() == FieldType::kFloat) {
      const float real = field.as_float().value();
      uint32_t bits = 0;
      std::memcpy(&bits, &real, sizeof bits);
      recipe << bits;
    } else {
      recipe << unsigned_of(field.as_int().value());
    }
  }

  void list_external_buffers() {
    const Field groups = graph_.model().reflect().field("external_buffer_groups");
    for (const Field item : graph_.model().reflect().field("external_buffers")) {
      const Object buffer = item.as_object().value();
      Recipe place;
      for (const char* name : {"offset", "length", "packing"}) add(place, buffer.field(name));
      const uint32_t group = buffer.get(PREFLITE_KEY(ExternalBuffer, group)).value();
      if (group < groups.size()) add(place, groups[group]);
      external_.emplace(buffer.get(PREFLITE_KEY(ExternalBuffer, id)).value(), numbers_.of(place));
    }
  }

  TensorFacts facts_of(const TensorInfo& tensor, Object table) {
    using preflite::detail::slot_of;
    Recipe form;
    form << static_cast<uint8_t>(tensor.type) << uint64_t{tensor.view.is_variable()}
         << tensor.shape.size();
    for (size_t axis = 0; axis < tensor.shape.size(); ++axis)
      form << unsigned_of(tensor.shape[axis]) << uint64_t{tensor.is_dynamic(axis)};
    add(form, table[slot_of(PREFLITE_KEY(Tensor, variant_tensors))]);

    Recipe values;
    values << numbers_.of(tensor.data);
    if (const uint32_t id = tensor.view.external_buffer(); id != 0)
      values << 1 << (external_.count(id) != 0 ? external_.at(id) : 0);
    if (const auto found = tables_.of_tensor.find(&tensor); found != tables_.of_tensor.end())
      values << 2 << numbers_.of(found->second.values) << found->second.index_bits;
    if (tensor.view.sparsity()) add(values << 3, table[slot_of(PREFLITE_KEY(Tensor, sparsity))]);

    const Quantization quantization = tensor.view.quantization();
    Recipe scales;
    if (!quantization.scales().empty())
      scales << numbers_.of(quantization.scales().bytes())
             << numbers_.of(quantization.zero_points().bytes());
    if (quantization.is_per_channel()) scales << unsigned_of(quantization.quantized_dimension());
    return {numbers_.of(form), numbers_.of(values), numbers_.of(scales)};
  }

  // The scales of blocks are tensors of their own.
  void add_details(const TensorInfo& tensor, std::vector<TensorFacts>& all) {
    const Object details = tensor.view.quantization().details();
    if (!details) return;
    Recipe layout;
    Recipe blocks;
    layout << numbers_.of(std::string(details.name()));
    for (const Field field : details) {
      const Role role = Reflected::role_of(field);
      if (role != Role::kTensor && role != Role::kOptionalTensor) {
        add(is_byte_list(field) ? blocks : layout, field);
      } else if (const int64_t index = field.as_int().value(); index >= 0) {
        const TensorFacts& holder = all[static_cast<size_t>(index)];
        layout << holder.form;
        blocks << holder.values << holder.scales;
      } else {
        layout << 0;
      }
    }
    all[tensor.index].layout = numbers_.of(layout);
    all[tensor.index].blocks = numbers_.of(blocks);
  }

  Number options_number(const Node& node) {
    Recipe recipe;
    for (const Object options : option_tables(node.view)) {
      // A table without fields says no more than none.
      recipe << (options.size() != 0 ? numbers_.of(std::string(options.name())) : 0);
      const bool is_handle = options.get(PREFLITE_KEY(VarHandleOptions, shared_name)).ok();
      for (const Field field : options) {
        const bool is_name = is_handle || std::string_view(field.name()) == "table_id";
        if (Reflected::role_of(field) == Role::kSubgraph) {
          recipe << field.size();
        } else if (!is_name && !field.is_deprecated()) {
          add(recipe, field);
        }
      }
    }
    const Object table = node.view.reflect();
    recipe << numbers_.of(node.view.custom_options()) << uint64_t{node.view.has_appended_options()}
           << unsigned_of(table.get(PREFLITE_KEY(Operator, custom_options_format)).value())
           << numbers_.of(
                  table.get(PREFLITE_KEY(Operator, mutating_variable_inputs)).value().bytes());
    return numbers_.of(recipe);
  }

  LayerFacts facts_of(const Node& node) {
    LayerFacts facts{numbers_.of(node.op), options_number(node)};
    Recipe shaped;
    Recipe exact;
    shaped << facts.op << facts.options;
    const Operands intermediates = intermediates_of(node);
    for (const Operands* side : {&node.inputs, &node.outputs, &intermediates}) {
      shaped << side->size();
      for (const TensorInfo* tensor : *side) {
        const TensorFacts one = tensor != nullptr ? of(*tensor) : TensorFacts();
        shaped << one.form;
        exact << one.values << one.scales << one.layout << one.blocks;
      }
    }
    for (const TensorInfo* tensor : node.inputs) {
      if (is_parameter(node, tensor) &&
          (facts.largest == nullptr || tensor->data.size() > facts.largest->data.size()))
        facts.largest = tensor;
    }
    if (facts.largest != nullptr) {
      const TensorFacts& largest = of(*facts.largest);
      facts.weights =
          numbers_.of(Recipe() << facts.op << largest.form << largest.values << largest.scales);
    }
    facts.shaped = numbers_.of(shaped);
    facts.exact = numbers_.of(exact << facts.shaped << unsigned_of(node.view.code().version()));
    return facts;
  }

  const Graph& graph_;
  Numbering& numbers_;
  LookupTables tables_;
  bool has_bad_plan_ = false;
  std::map<uint32_t, Number> external_;
  std::vector<Flow> flows_;
  std::vector<std::vector<TensorFacts>> tensors_;
  std::vector<std::vector<LayerFacts>> layers_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_MODEL_FACTS_HPP_
