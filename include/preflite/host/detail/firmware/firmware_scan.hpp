// Picks the sources that matter, and has the machine run through them.
#ifndef PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_SCAN_HPP_
#define PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_SCAN_HPP_

#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "../../source_scan.hpp"
#include "../code/run_code.hpp"
#include "../code/trace_reader.hpp"
#include "survey.hpp"

namespace preflite {
namespace host {

namespace detail {

class FirmwareScan {
 public:
  // What it gives must outlive the scan.
  using DefinesOf = std::function<const Defines&(FileId)>;

  FirmwareScan(ScanContext& context, DefinesOf defines_of, const TflmMethods& methods)
      : context_(context),
        files_(context.files),
        defines_of_(std::move(defines_of)),
        methods_(methods),
        survey_(context.files) {}

  void add(FileId file) {
    try {
      const FileContents contents = files_.peek(file);
      const std::string_view text = view_of(contents.bytes);
      // Wide text shows what it is about without its NULs.
      if (looks_binary(text))
        speaks_of_tflm_[file] = speaks_of_tflm(replace_all(text.substr(0, 1 << 20), {"\0", 1}, ""));
      survey_.add(file, body_of({files_.name(file), text}, kMaxSourceMiB));
      if (extension_of(files_.name(file)) == "ino")
        sketches_[std::string(folder_of(files_.path(file)))].push_back(file);
    } catch (const InputError& cause) {
      context_.skipped.emplace(file, cause.what());
    }
  }

  const Survey& survey() const { return survey_; }

  // The macros of headers that nothing includes then apply to every file, unless two disagree.
  void share_loose_headers() {
    if (survey_.size() > kFewFiles) return;
    shares_loose_headers_ = true;
    std::map<std::string_view, std::vector<Macro>> by_name;
    for (const Survey::Ranked& one : survey_.ranking()) {
      if (is_compiled(files_.name(one.file)) || survey_.is_included(one.file)) continue;
      attempt(one.file, [&](Preprocessor& header) {
        while (header.next().kind != Token::kEnd) {
        }
        for (const Macro& macro : header.macros_defined_in(one.file))
          by_name[macro.name.text].push_back(macro);
      });
    }
    for (const auto& entry : by_name) {
      const std::vector<Macro>& macros = entry.second;
      const auto agrees = [&](const Macro& macro) {
        return macro.name.file == macros[0].name.file || macro.says_the_same_as(macros[0]);
      };
      if (std::all_of(macros.begin(), macros.end(), agrees))
        context_.ambient_macros.insert(context_.ambient_macros.end(), macros.begin(), macros.end());
    }
  }

  // Throws InputError past a limit on all the sources together.
  Firmware run() {
    Firmware firmware = run_with(false);
    // Some exporters put the whole resolver in a macro, which only their SDK expands.
    if (firmware.resolvers.empty() && shares_loose_headers_) firmware = run_with(true);
    for (const auto& [file, cause] : context_.skipped) report_skipped(file, cause, firmware);
    return firmware;
  }

 private:
  // So few are all read.
  static constexpr size_t kFewFiles = 100;
  // Files that do not speak of TFLM can only tell more of the arguments. They are read, the
  // nearest first, up to these.
  static constexpr size_t kEnoughTokens = 500'000;
  static constexpr size_t kEnoughBytes = 16 << 20;
  static constexpr size_t kMaxTokens = 4'000'000;
  static constexpr size_t kMaxReadMiB = 1024;

  // The units of one run.
  struct Reading {
    code::Code code;
    bool expands_macros;
    std::set<FileId> files{};
    size_t other_bytes = 0;
  };

  Firmware run_with(bool expands_macros) {
    Reading reading{code::Code(context_), expands_macros};
    const std::vector<Survey::Ranked> ranking = survey_.ranking();
    for (const Survey::Ranked& one : ranking) {
      if (is_compiled(files_.name(one.file))) read_unit(one, reading);
    }
    // A header is read by itself only if no source has read it.
    for (const bool is_included : {false, true}) {
      for (const Survey::Ranked& one : ranking) {
        const bool stands_alone = one.distance == 0 || (!is_included && shares_loose_headers_);
        if (stands_alone && survey_.is_included(one.file) == is_included) read_unit(one, reading);
      }
    }
    if (reading.code.size() == 0) return {};
    code::Machine machine(reading.code, context_, methods_);
    return code::TraceReader(machine.run(), reading.code, context_).read();
  }

  void read_unit(const Survey::Ranked& one, Reading& reading) {
    const bool has_room = reading.code.size() < kEnoughTokens && reading.other_bytes < kEnoughBytes;
    const bool may_matter = one.distance < Survey::kUnrelated || survey_.size() <= kFewFiles;
    const bool is_wanted = one.distance == 0 || (has_room && may_matter && !reading.expands_macros);
    if (!is_wanted || reading.files.count(one.file) != 0) return;
    speaks_of_tflm_[one.file] = one.distance == 0;
    const size_t bytes_before = context_.bytes_read;
    attempt(one.file, [&](Preprocessor& source) {
      const bool is_for_an_sdk = !shares_loose_headers_ && !is_compiled(files_.name(one.file));
      if (reading.expands_macros || is_for_an_sdk) source.expand_macros_at_end_of(one.file);
      reading.code.add_unit(one.file, source);
      for (const FileId file : reading.expands_macros ? std::vector{one.file} : source.files_read())
        reading.files.insert(file);
    });
    if (one.distance != 0) reading.other_bytes += context_.bytes_read - bytes_before;
    if (reading.code.size() > kMaxTokens || context_.bytes_read > kMaxReadMiB << 20) {
      throw InputError(cat(files_.name(one.file),
                           ": with it, the sources and their headers have more than ", kMaxTokens,
                           " tokens of code or ", kMaxReadMiB, " MiB; check fewer at a time"));
    }
  }

  void report_skipped(FileId file, const std::string& cause, Firmware& firmware) const {
    const auto speaks = speaks_of_tflm_.find(file);
    const bool is_known = speaks != speaks_of_tflm_.end();
    const Wording& wording =
        is_known && !speaks->second ? catalogue::kSkippedOtherFile : catalogue::kSkippedFile;
    firmware.skipped.push_back(say(wording, "", {{"cause", cause}}).in(files_.name(file), 0));
    if (!is_known || !speaks->second) return;
    for (Resolver& resolver : firmware.resolvers)
      resolver.builtin_doubt = resolver.custom_doubt =
          fill(catalogue::kAddedInSkippedFile, {{"file", files_.name(file)}});
  }

  // The files of its translation unit.
  std::vector<FileId> unit_of(FileId file) {
    if (extension_of(files_.name(file)) != "ino") return {file};
    std::vector<FileId> tabs = sketches_[std::string(folder_of(files_.path(file)))];
    const auto is_main = [&](FileId tab) { return Programs::is_main_sketch(files_.path(tab)); };
    return std::stable_partition(tabs.begin(), tabs.end(), is_main) != tabs.begin()
               ? tabs
               : std::vector{file};
  }

  void attempt(FileId file, const std::function<void(Preprocessor&)>& read) {
    if (context_.skipped.count(file) != 0) return;
    try {
      Preprocessor source(unit_of(file), defines_of_(file), context_);
      read(source);
    } catch (const InputError& cause) {
      context_.skipped.emplace(file, cause.what());
    }
  }

  ScanContext& context_;
  SourceFiles& files_;
  DefinesOf defines_of_;
  const TflmMethods& methods_;
  Survey survey_;
  bool shares_loose_headers_ = false;
  std::map<FileId, bool>
      speaks_of_tflm_;  // Of those that may have been skipped, where it is known.
  std::map<std::string, std::vector<FileId>> sketches_;  // By folder.
};

[[noreturn]] inline void refuse_for_no_resolver(const std::vector<TextFile>& files,
                                                const Findings& skipped) {
  constexpr size_t kMostNamed = 8;
  std::vector<std::string> names;
  for (size_t i = 0; i < std::min(files.size(), kMostNamed); ++i) names.push_back(files[i].name);
  throw InputError(
      cat(join(names), files.size() > kMostNamed ? ", ..." : "",
          ": no resolver found; looked for MicroMutableOpResolver, AllOpsResolver and Add* calls",
          skipped.empty() ? "" : "; " + skipped[0].message));
}

}  // namespace detail

inline Firmware scan_firmware(const std::vector<TextFile>& files, const ScanOptions& options) {
  detail::ScanContext context(options.reader);
  detail::FirmwareScan scan(
      context, [&](detail::FileId) -> const Defines& { return options.defines; }, options.methods);
  for (const TextFile& file : files) context.files.add(file);
  for (detail::FileId file = 0, given = context.files.size(); file < given; ++file) scan.add(file);
  scan.share_loose_headers();
  Firmware firmware = scan.run();
  if (firmware.resolvers.empty()) detail::refuse_for_no_resolver(files, firmware.skipped);
  return firmware;
}

inline std::vector<Resolver> scan_sources(const std::vector<TextFile>& files,
                                          const Defines& defines, const TflmMethods& methods) {
  return scan_firmware(files, {defines, methods}).resolvers;
}

}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FIRMWARE_FIRMWARE_SCAN_HPP_
