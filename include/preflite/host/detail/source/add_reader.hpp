// Reads which ops a call adds to a resolver.
#ifndef PREFLITE_HOST_DETAIL_SOURCE_ADD_READER_HPP_
#define PREFLITE_HOST_DETAIL_SOURCE_ADD_READER_HPP_

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "resolver_holders.hpp"

namespace preflite {
namespace host {
namespace detail {

// `AddX(`, for any X.
inline bool is_add_call(const ScannedSource& source, size_t name) {
  const std::string_view text = source[name].text;
  return starts_with(text, "Add") && text != "Add" && source[name + 1].is("(");
}

// The ops of a constant op set, as far as they are written out.
struct WrittenOpSet {
  std::vector<std::string> ops;
  bool is_whole = false;
};

class AddReader {
 public:
  AddReader(const ScannedSource& source, const TflmMethods& methods) : source_(source) {
    for (const auto& [op, method] : methods) ops_by_method_[method] = op;
  }

  // The call whose method is the token `at`.
  ResolverUse read_call(size_t at) const {
    const std::string_view method = source_[at].text;
    if (method == "AddCustom") return read_add_custom(at);
    if (method == "AddBuiltin") return read_add_builtin(at);
    if (const auto known = ops_by_method_.find(method); known != ops_by_method_.end())
      return ResolverUse::adding(at, known->second);
    // A method of another TFLM release is still named after its op.
    if (const std::optional<std::string> op = find_op(method.substr(3)))
      return ResolverUse::adding(at, *op);
    return ResolverUse::adding_anything(
        at, fill(catalogue::kMethodUnknown, {{"method", method}, {"place", source_.place(at)}}));
  }

  // `constexpr OpSet NAME{Op::kAdd, "Mine"}`, as `preflite resolver --op-set` writes it.
  WrittenOpSet read_op_set(size_t name) const {
    WrittenOpSet set;
    size_t item = first_item_of(name);
    if (item == kNowhere) return set;
    while (!source_[item].is("}")) {
      const size_t end = source_.next_of(item, ",");
      const std::optional<std::string> op = end > item ? op_of_item(item, end) : std::nullopt;
      if (!op) return set;
      set.ops.push_back(*op);
      item = source_[end].is(",") ? end + 1 : end;
    }
    set.is_whole = true;
    return set;
  }

 private:
  // `AddCustom("Mine", ...)`, `AddCustom(kName, ...)` or `AddCustom(GetString_ETHOSU(), ...)`.
  ResolverUse read_add_custom(size_t at) const {
    const size_t argument = at + 2;
    const size_t end = source_.next_of(argument, ",");
    if (ends_in_call_of(source_, end, "GetString_ETHOSU"))
      return ResolverUse::adding(at, "CUSTOM:ethos-u");
    if (const std::optional<std::string> name = source_.string(argument, end))
      return ResolverUse::adding(at, "CUSTOM:" + *name);
    ResolverUse use{at};
    use.custom_doubt = fill(catalogue::kCustomNameUnknown, {{"place", source_.place(at)}});
    return use;
  }

  // `AddBuiltin(tflite::BuiltinOperator_ADD, ...)`
  ResolverUse read_add_builtin(size_t at) const {
    const std::string_view code = source_[source_.next_of(at + 2, ",") - 1].text;
    const std::optional<std::string> op =
        starts_with(code, "BuiltinOperator_") ? find_op(code) : std::nullopt;
    if (op) return ResolverUse::adding(at, *op);
    ResolverUse use{at};
    use.builtin_doubt = fill(catalogue::kBuiltinUnknown, {{"place", source_.place(at)}});
    return use;
  }

  // After the `{` of `NAME{...}`, `NAME = {...}` or `NAME = OpSet{...}`.
  size_t first_item_of(size_t name) const {
    const std::optional<size_t> value = source_.definition(source_[name].text, name);
    if (!value) return kNowhere;
    if (source_[*value - 1].is("{")) return *value;
    const size_t open = source_.next_of(*value, "{ ( ;");
    return source_[open].is("{") ? open + 1 : kNowhere;
  }

  // `Op::kAdd` or `"Mine"`.
  std::optional<std::string> op_of_item(size_t first, size_t end) const {
    if (ends_in_member_of(source_, end, "Op")) return find_op(source_[end - 1].text.substr(1));
    const std::string name = source_.string(first, end).value_or("");
    return name.empty() ? std::nullopt : std::optional("CUSTOM:" + name);
  }

  const ScannedSource& source_;
  std::map<std::string_view, std::string> ops_by_method_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_SOURCE_ADD_READER_HPP_
