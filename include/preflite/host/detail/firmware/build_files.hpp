// Reads the target and the macros from the files of ESP-IDF, Zephyr, PlatformIO, CMake and Make.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_BUILD_FILES_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_BUILD_FILES_HPP_

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "../../defines.hpp"
#include "../source/cpp_lexer.hpp"
#include "chips.hpp"

namespace preflite {
namespace host {
namespace detail {

inline constexpr size_t kMaxBuildFileMiB = 4;

// What one file states.
struct BuildFacts {
  std::set<Cpu> cpus;  // Only one is a target.
  KernelLibrary library = KernelLibrary::kUnstated;
  LibraryVersion version;
  Defines defines;
  // Values that a script gives a macro, and whether it surely does. One that it computes is "".
  std::map<std::pair<std::string, std::string>, bool> script_defines;
};

// `key = value`, without a comment at its end.
inline std::pair<std::string_view, std::string_view> key_and_value(std::string_view line,
                                                                   char separator) {
  for (size_t at = 1; at < line.size(); ++at) {
    if ((line[at] == '#' || line[at] == ';') && is_space(line[at - 1])) line = line.substr(0, at);
  }
  const size_t at = line.find(separator);
  if (at == std::string_view::npos) return {"", trim(line)};
  return {trim(line.substr(0, at)), trim(line.substr(at + 1))};
}

inline void note_chip(std::string_view name, BuildFacts& facts) {
  if (const Cpu cpu = cpu_of_chip(name); cpu != Cpu::kUnstated) facts.cpus.insert(cpu);
}

// `sdkconfig` and `prj.conf`. An option that neither names may have any default.
inline BuildFacts read_kconfig(std::string_view text) {
  BuildFacts facts;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (starts_with(line, "#") && ends_with(line, " is not set"))
      facts.defines[std::string(split(line.substr(1))[0])] = std::nullopt;
    const auto [name, value] = key_and_value(line, '=');
    const std::string key = lower(name);
    if (!starts_with(key, "config_")) continue;
    const std::string plain = lower(without_quotes(value));
    const bool is_on = plain == "y";
    std::optional<std::string>& define = facts.defines[std::string(name)];
    define = is_on ? "1" : integer_of(plain) ? plain : std::string(value);
    if (plain == "n") define.reset();
    if (among(key, "config_idf_target config_board config_soc"))
      note_chip(without_quotes(value), facts);
    if (!is_on) continue;
    if (starts_with(key, "config_cpu_cortex_m") || starts_with(key, "config_idf_target_esp"))
      note_chip(key.substr(key.find(has(key, "_esp") ? "esp" : "cortex")), facts);
    if (key == "config_nn_optimized") facts.library = KernelLibrary::kEspNn;
    if (key == "config_tensorflow_lite_micro_cmsis_nn_kernels")
      facts.library = KernelLibrary::kCmsisNn;
  }
  return facts;
}

// ESP-IDF's `dependencies.lock`, which pins ESP-NN.
inline BuildFacts read_component_lock(std::string_view text) {
  BuildFacts facts;
  // The indents of ESP-NN's entry, and of that one's own keys; 0 outside it.
  size_t entry_indent = 0;
  size_t key_indent = 0;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    const auto [key, value] = key_and_value(line, ':');
    if (key.empty()) continue;
    const size_t indent = line.find_first_not_of(" \t");
    if (indent == 0 && lower(key) == "target") note_chip(without_quotes(value), facts);
    if (indent <= entry_indent) entry_indent = 0;
    if (entry_indent != 0 && key_indent == 0) key_indent = indent;
    const bool is_version = entry_indent != 0 && indent == key_indent && lower(key) == "version";
    const std::vector<std::string_view> parts =
        split(is_version ? without_quotes(value) : "", ".-~");
    for (size_t i = 0; i < std::min<size_t>(parts.size(), 3); ++i)
      facts.version.parts[i] = parse<uint8_t>(parts[i]).value_or(0);
    if (lower(key) == "espressif/esp-nn") entry_indent = indent;
  }
  return facts;
}

// `-DA -D B=2`. One with a variable in it is left unknown.
inline Defines defines_in_flags(std::string_view flags) {
  Defines defines;
  const std::vector<std::string_view> words = split(flags, " \t\n");
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = without_quotes(words[i]);
    if (!starts_with(word, "-D")) continue;
    const std::string_view define =
        word.size() == 2 && i + 1 < words.size() ? without_quotes(words[i + 1]) : word.substr(2);
    const size_t equals = define.find('=');
    if (has(define, "$")) continue;
    defines[std::string(define.substr(0, equals))] =
        equals == define.npos ? "1" : replace_all(define.substr(equals + 1), "\\", "");
  }
  return defines;
}

class PlatformioFile {
 public:
  explicit PlatformioFile(std::string_view text) {
    std::string section;
    std::string* last_value = nullptr;
    while (!text.empty()) {
      const std::string_view line = take_line(text);
      const std::string_view plain = trim(line);
      const auto [key, value] = key_and_value(plain, '=');
      const bool is_key = !key.empty() && is_letter(key[0]) && !has(key, " ");
      if (plain.empty() || plain[0] == ';' || plain[0] == '#') continue;
      if (plain[0] == '[') {
        section = lower(trim(plain.substr(1, plain.find(']') - 1)));
        sections_[section];
        last_value = nullptr;
      } else if (is_key) {
        last_value = &sections_[section][lower(key)];
        *last_value = without_quotes(value);
      } else if (last_value != nullptr) {
        *last_value += cat("\n", key_and_value(plain, '\n').second);
      }
    }
  }

  // What all the environments that a plain `pio run` builds agree on.
  BuildFacts facts() const {
    std::vector<std::string> built;
    const std::string defaults = lower(value("platformio", "default_envs", 0));
    for (const std::string_view name : split(defaults, ", \n")) built.push_back(cat("env:", name));
    for (const auto& section : defaults.empty() ? sections_ : decltype(sections_)()) {
      if (starts_with(section.first, "env:")) built.push_back(section.first);
    }
    BuildFacts facts;
    constexpr size_t kMostEnvironments = 256;
    built.resize(std::min(built.size(), kMostEnvironments));
    for (const std::string& environment : built) {
      const Cpu cpu = cpu_of_chip(value(environment, "board_build.mcu", 0));
      facts.cpus.insert(cpu != Cpu::kUnstated ? cpu : cpu_of_chip(value(environment, "board", 0)));
      const Defines own = defines_in_flags(value(environment, "build_flags", 0));
      if (&environment == &built.front()) facts.defines = own;
      for (auto define = facts.defines.begin(); define != facts.defines.end();) {
        const auto theirs = own.find(define->first);
        define = theirs != own.end() && *theirs == *define ? std::next(define)
                                                           : facts.defines.erase(define);
      }
    }
    return facts;
  }

 private:
  // From the section, one that it extends, or `[env]`.
  std::string value(const std::string& section, const std::string& key, int depth) const {
    const auto found = sections_.find(section);
    if (found == sections_.end() || depth > 4) return "";
    if (const auto own = found->second.find(key); own != found->second.end()) return own->second;
    const auto bases = found->second.find("extends");
    const std::vector<std::string_view> names =
        split(bases != found->second.end() ? std::string_view(bases->second) : "", ", \n");
    for (size_t i = 0; i < std::min<size_t>(names.size(), 3); ++i) {
      std::string inherited = value(lower(names[i]), key, depth + 1);
      if (!inherited.empty()) return inherited;
    }
    return depth == 0 && section != "env" ? value("env", key, 1) : "";
  }

  std::map<std::string, std::map<std::string, std::string>> sections_;
};

// `NAME=VALUE`, where the value may be `${CONFIG_X}`.
inline void note_script_define(std::string_view word, bool is_sure, BuildFacts& facts) {
  auto [name, value] = key_and_value(word, '=');
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_word)) return;
  if (starts_with(value, "${CONFIG_") && value.find('}') + 1 == value.size()) {
    value = value.substr(2, value.size() - 3);
  } else if (!integer_of(value)) {
    value = "";
  }
  facts.script_defines.emplace(std::pair(name, value), is_sure);
}

// `-mcpu=cortex-m4`, `set(PICO_BOARD pico)` and its like, and macros. The script's conditions are
// not followed.
inline BuildFacts read_build_script(std::string_view text) {
  BuildFacts facts;
  bool is_in_definitions = false;
  int depth = 0;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find('#'));
    const std::vector<std::string_view> words = split(line, " \t()\"");
    const std::string command = words.empty() ? "" : lower(words[0]);
    depth += among(command, "if foreach function macro")               ? 1
             : among(command, "endif endforeach endfunction endmacro") ? -1
                                                                       : 0;
    is_in_definitions = is_in_definitions || ends_with(command, "compile_definitions");
    for (size_t i = 0; i < words.size(); ++i) {
      const std::string_view word = words[i];
      if (starts_with(word, "-mcpu=")) facts.cpus.insert(cpu_of_chip(word));
      if (i == 2 && command == "set" &&
          among(lower(words[1]), "pico_board pico_platform board idf_target"))
        note_chip(word, facts);
      // `N=64*(1024)` has been split, and must not be read as `N=64*`.
      const bool is_flag = starts_with(word, "-D");
      const std::string_view next =
          line.substr(static_cast<size_t>(word.data() - line.data()) + word.size(), 1);
      if (is_flag || is_in_definitions)
        note_script_define(cat(word.substr(is_flag ? 2 : 0), next == "(" ? next : ""),
                           is_in_definitions && depth == 0, facts);
    }
    is_in_definitions = is_in_definitions && !has(line, ")");
  }
  return facts;
}

// The numbers that a `Kconfig` gives its options by default. Other files may set them otherwise.
inline BuildFacts read_kconfig_defaults(std::string_view text) {
  BuildFacts facts;
  std::string option;
  while (!text.empty()) {
    const std::vector<std::string_view> words = split(take_line(text), " \t");
    if (words.size() < 2) continue;
    if (among(words[0], "config menuconfig choice"))
      option = words[0] == "choice" ? "" : cat("CONFIG_", words[1]);
    if (words[0] == "default" && !option.empty() && integer_of(words[1]))
      facts.script_defines.emplace(std::pair(option, words[1]), false);
  }
  return facts;
}

// In the order in which they count: a generated `sdkconfig` before its defaults, and so on.
inline constexpr std::string_view kBuildFileNames[] = {
    "sdkconfig",      "platformio.ini", "prj.conf", "dependencies.lock", "sdkconfig.defaults",
    "cmakelists.txt", "makefile",       "kconfig",  "kconfig.projbuild"};

inline BuildFacts read_build_file(const TextFile& file) {
  const std::string name = lower(file_name_of(file.name));
  const std::string_view text = body_of(file, kMaxBuildFileMiB);
  if (name == "platformio.ini") return PlatformioFile(text).facts();
  if (starts_with(name, "kconfig")) return read_kconfig_defaults(text);
  if (name == "dependencies.lock") return read_component_lock(text);
  return among(name, "cmakelists.txt makefile") ? read_build_script(text) : read_kconfig(text);
}

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_BUILD_FILES_HPP_
