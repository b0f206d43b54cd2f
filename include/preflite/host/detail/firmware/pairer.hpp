// Decides which interpreter and resolver each model is to be tried with.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_PAIRER_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_PAIRER_HPP_

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "../../check.hpp"
#include "interpreter_check.hpp"

namespace preflite {
namespace host {
namespace detail {

// As "wake" in wake_word.tflite and g_wake_model.
inline int shared_words(std::string_view file, std::string_view variable) {
  const std::string plain_file = lower(file);
  const std::string plain_variable = lower(variable);
  const std::vector<std::string_view> theirs = split(plain_variable, "_");
  int count = 0;
  for (const std::string_view word : split(plain_file, "_-.: ")) {
    if (!among(word, "g model data tflite") && std::count(theirs.begin(), theirs.end(), word) != 0)
      ++count;
  }
  return count;
}

// The items whose rank is least.
template <class Item, class Rank>
std::vector<Item> best_of(const std::vector<Item>& items, const Rank& rank) {
  std::vector<Item> best;
  decltype(rank(items[0])) least{};
  for (const Item& item : items) {
    const auto own = rank(item);
    if (best.empty() || own < least) {
      best.clear();
      least = own;
    }
    if (own == least) best.push_back(item);
  }
  return best;
}

// How a pairing came about.
enum class Basis : uint8_t {
  kSource,  // The source gives that model to that interpreter.
  kUser,    // The user says that the firmware runs the model.
  kFolder,  // The model only lies in the project.
};

// One model in one setup. A setup is an interpreter, or else a resolver that none is seen to use,
// as an Interpreter at line 0.
struct Trial {
  const LoadedModel* model;
  const Interpreter* setup;  // Null if there is none.
  std::optional<size_t> resolver;
  Basis basis;
  std::set<size_t> rivals{};  // Resolvers that might have been chosen in its place.
  Findings findings{};

  bool passes() const { return count_of(findings, Severity::kError) == 0; }
};

inline bool is_same_call(const Interpreter& a, const Interpreter& b) {
  return &a == &b || (a.line != 0 && b.line != 0 && a.making == b.making);
}

using Setups = std::vector<const Interpreter*>;

class Pairer {
 public:
  // By a source file of the program; "" for none. What it gives must outlive the pairer.
  using TargetOf = std::function<const TflmTarget&(const std::string& program)>;
  // How much a program looks like a model's own; below 0 if it cannot be.
  using Closeness = std::function<int(const std::string& program)>;

  Pairer(const Firmware& firmware, TargetOf target_of)
      : firmware_(firmware), target_of_(std::move(target_of)) {
    std::set<std::optional<size_t>> used;
    for (const Interpreter& interpreter : firmware.interpreters) {
      setups_.push_back(&interpreter);
      used.insert(interpreter.resolver);
    }
    for (const Resolver& resolver : firmware.resolvers) {
      if (used.count(checks_.size()) == 0) {
        Interpreter& loose = loose_.emplace_back();
        loose.program = resolver.program;
        loose.resolver = checks_.size();
      }
      checks_.emplace_back(resolver, target_of_(resolver.program));
    }
    for (const Interpreter& loose : loose_) setups_.push_back(&loose);
  }

  const Firmware& firmware() const { return firmware_; }
  const Setups& setups() const { return setups_; }
  std::vector<Trial>& trials() { return trials_; }
  // One for each resolver. Each knows the models that it serves.
  std::vector<ResolverCheck>& checks() { return checks_; }
  const TflmTarget& target_of(const Trial& trial) const {
    return target_of_(trial.setup != nullptr ? trial.setup->program : "");
  }

  void pair(const LoadedModel& model, const Interpreter& setup, Basis basis) {
    const std::optional<size_t> resolver =
        setup.resolver ? setup.resolver : loose_resolver_for(model, setup);
    if (resolver) checks_[*resolver].serve(model.graph());
    trials_.push_back({&model, &setup, resolver, basis});
  }

  // For a model that the user names. It is judged alone if there is no setup.
  void pair_with_any(const LoadedModel& model) {
    if (!pair_with_nearest(model, setups_, Basis::kUser, [](const std::string&) { return 0; }))
      trials_.push_back({&model, nullptr, std::nullopt, Basis::kUser});
  }

  // False if none of `candidates` can be meant.
  bool pair_with_nearest(const LoadedModel& model, const Setups& candidates, Basis basis,
                         const Closeness& closeness) {
    const Setups closest =
        best_of(candidates, [&](const Interpreter* setup) { return -closeness(setup->program); });
    if (closest.empty() || closeness(closest[0]->program) < 0) return false;
    const Interpreter& chosen = likeliest(model.graph(), closest);
    const auto is_elsewhere = [&](const Interpreter* setup) { return !are_beside(*setup, chosen); };
    // Where several programs are as near, only a resolver that has its ops speaks for one of them.
    const bool is_served =
        chosen.resolver && checks_[*chosen.resolver].has_all_of(op_usage({&model.graph()}));
    if (basis == Basis::kFolder && !is_served &&
        std::any_of(closest.begin(), closest.end(), is_elsewhere))
      return false;
    const size_t first = trials_.size();
    std::set<size_t> rivals;
    for (const Interpreter* setup : closest) {
      constexpr size_t kMostRivals = 16;
      if (is_same_call(*setup, chosen) || is_compiled_in_place_of(*setup, chosen)) {
        pair(model, *setup, basis);
      } else if (setup->resolver && (basis == Basis::kUser || !is_elsewhere(setup)) &&
                 rivals.size() < kMostRivals) {
        rivals.insert(setup->resolver.value_or(0));
      }
    }
    trials_[first].rivals = std::move(rivals);
    return true;
  }

  bool is_paired(const Interpreter& interpreter) const {
    return std::any_of(trials_.begin(), trials_.end(), [&](const Trial& trial) {
      return trial.setup != nullptr && trial.setup->file == interpreter.file &&
             trial.setup->line == interpreter.line &&
             (trial.basis != Basis::kSource || trial.setup->program == interpreter.program);
    });
  }

 private:
  static bool are_beside(const Interpreter& a, const Interpreter& b) {
    return folder_of(a.program) == folder_of(b.program);
  }

  static bool is_compiled_in_place_of(const Interpreter& a, const Interpreter& b) {
    return a.resolver == b.resolver && a.model.name == b.model.name &&
           exclude_each_other(of_the_build(a.only_if), b.only_if);
  }

  // For an interpreter that the scan could not trace its resolver to.
  std::optional<size_t> loose_resolver_for(const LoadedModel& model,
                                           const Interpreter& interpreter) const {
    Setups candidates;
    for (const Interpreter& loose : loose_) {
      if (are_beside(loose, interpreter) || loose_.size() == checks_.size())
        candidates.push_back(&loose);
    }
    if (candidates.empty()) return std::nullopt;
    const auto remoteness = [&](const Interpreter* loose) {
      return -static_cast<int>(nearness(loose->program, interpreter.program));
    };
    return likeliest(model.graph(), best_of(candidates, remoteness)).resolver;
  }

  // By its resolver's ops, then by its model's name, and then the one that is least likely to fail.
  const Interpreter& likeliest(const Graph& graph, const Setups& setups) const {
    const OpUsage usage = op_usage({&graph});
    const auto distance = [&](const Interpreter* setup) {
      if (setup->resolver) return std::pair(0, checks_[*setup->resolver].distance(usage));
      // An unknown resolver is taken to be a loose one. It must not be the way out of a missing op.
      return std::pair(loose_.empty() ? 1 : -1, ResolverCheck::Distance());
    };
    const auto unlikeness = [&](const Interpreter* setup) {
      return -shared_words(file_name_of(graph.name()), setup->model.name);
    };
    const auto shortage = [&](const Interpreter* setup) {
      Findings findings;
      check_variables(graph, *setup, findings);
      const uint64_t lacking_bytes = UINT64_MAX - setup->arena.bytes.value_or(UINT64_MAX);
      return std::tuple(findings.size(), setup->line == 0, lacking_bytes);
    };
    return *best_of(best_of(best_of(setups, distance), unlikeness), shortage)[0];
  }

  const Firmware& firmware_;
  TargetOf target_of_;
  std::vector<Interpreter> loose_;
  Setups setups_;
  std::vector<ResolverCheck> checks_;
  std::vector<Trial> trials_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_PAIRER_HPP_
