// The findings about the firmware's source, and about what a scan of it cannot know.
#ifndef PREFLITE_HOST_DETAIL_FINDINGS_SOURCE_CATALOGUE_HPP_
#define PREFLITE_HOST_DETAIL_FINDINGS_SOURCE_CATALOGUE_HPP_

#include "catalogue.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace catalogue {

// What a scan of the source cannot know.

inline constexpr Wording kMayBeMissing{
    "unsure", kWarning, "{op} may not be registered: {doubt}",
    "settle macros with -D or -U and give all the sources, or call preflite::check_ops at boot"};
inline constexpr Phrase kAddedOnlyIf = "it is added only if {conditions}";
inline constexpr Phrase kTestIsTrue = "{test} is true";
inline constexpr Phrase kTestIsFalse = "{test} is false";
inline constexpr Phrase kSwitchReaches = "{test} reaches `{label}`";
inline constexpr Phrase kRunTimeTest = "the `{keyword}`[[ number {number}]] at {place}";
inline constexpr Phrase kFailureTest = "the {operator} at {place}";
inline constexpr Phrase kMacroIsAsAt = "`{name} is {text}, as in {file}[[:{line}]]`";
inline constexpr Phrase kBuildDefines = "`{file} defines {name}[[={value}]]`";
inline constexpr Phrase kFileIsLinked = "`{file} is in the build`";
inline constexpr Phrase kManyTests = "each of a long row of tests (number {number})";
inline constexpr Phrase kScanGaveUp = "the code from {place} on is too long or too deep to follow";
inline constexpr Phrase kAddedInSkippedFile = "{file}, which was skipped, may add it";
inline constexpr Phrase kComesFromOutOfSight =
    "it comes from {function}, which is not in the sources";
inline constexpr Phrase kAddedToAnother =
    "it is added to {resolver} at {file}:{line}, which the sources do not show to be the same "
    "resolver";
inline constexpr Phrase kCustomNameUnknown =
    "the name given to AddCustom at {place} is not a plain constant";
inline constexpr Phrase kBuiltinUnknown =
    "the op given to AddBuiltin at {place} is not a plain name";
inline constexpr Phrase kMethodUnknown = "{method} at {place} is not a method that preflite knows";
inline constexpr Phrase kPassedOutOfSight =
    "it is passed to {function} at {place}, which is not in the sources";
inline constexpr Phrase kOpSetComputed = "the op set {name} at {place} is computed by the compiler";
inline constexpr Wording kOtherResolverLacksOps{
    "unsure", kWarning, "if {conditions}, this resolver is compiled, and it lacks ops of the model",
    "settle it with -D or -U"};
inline constexpr Wording kSizeUnknown{
    "unsure", kNote, "the size of {resolver} is not known: {doubt}",
    "it must be at least {size}; give the file that sets it, or use -D"};
inline constexpr Phrase kAliasDependsOnIf = "{name} depends on an #if";
inline constexpr Phrase kSizeValueUnknown =
    "the value of {name} is not in the sources, or depends on an #if";
inline constexpr Phrase kDeclarationUnseen = "its declaration is not in the sources";
inline constexpr Wording kMayBeTooSmall{
    "unsure", kWarning, "N is {size}, and up to {count} ops are added, depending on conditions",
    "settle macros with -D or -U, or {resize}"};

inline constexpr Wording kOnlyIf{"unsure", kWarning, "if {conditions}: {message}",
                                 "{fix}; or settle it with -D, -U or --exclude"};
inline constexpr Wording kOnlyAtWorst{
    "unsure", kWarning, "on one of the paths to the interpreter at {place}: {message}", "{fix}"};
inline constexpr Wording kOnlyIfLoaded{
    "unsure", kWarning, "if the firmware loads this model, and not another that passes: {message}",
    "{fix}; or leave the model out with --exclude"};
inline constexpr Wording kModelUnseen{
    "unchecked", kWarning,
    "none of the project's models is seen to be this interpreter's[[ `{name}`]]",
    "name its file: preflite check MODEL --project DIR"};
inline constexpr Wording kResolverUnseen{
    "unchecked", kWarning, "the sources do not show what the interpreter's resolver holds",
    "call preflite::check_ops at boot, or give the ops with --ops"};
inline constexpr Wording kArenaUnseen{"unsure", kNote, "the sources do not show the arena's size",
                                      "give it with --arena, or its macro with -D"};
inline constexpr Wording kSkippedFile{"skipped-file", kWarning, "skipped {cause}"};
inline constexpr Wording kSkippedOtherFile = kSkippedFile.as(kNote);

// What the source does with its resolvers.

inline constexpr Wording kNeverAdded{
    "missing-op", kError,
    "{op} is never added: the call before it succeeds, so {chain} skips the rest",
    "chain `!= kTfLiteOk` tests with ||, and `== kTfLiteOk` tests with &&"};
inline constexpr Wording kOtherResolverFails{
    "other-resolver", kWarning,
    "the model was judged against {chosen}; with {resolver} it would fail, for lack of {ops}",
    "if that one runs the model, add those; if not, leave its file out"};

// What it gives its interpreters, and takes from them.

inline constexpr Wording kNoVariables{
    "resource-variables", kError,
    "the model keeps state in {variables}, and the interpreter is given no MicroResourceVariables",
    "pass it tflite::MicroResourceVariables::Create(allocator, {count})"};
inline constexpr Wording kTooFewVariables{
    "resource-variables", kError,
    "the model has {variables}, and the interpreter's MicroResourceVariables has room for {room}",
    "create it for {count}"};
inline constexpr Wording kArenaOverstated{"arena-too-small", kError,
                                          "the interpreter is told of {stated} bytes, and {arena} "
                                          "has only {size}, so it writes past the end",
                                          "pass the size that {arena} has, or make it larger"};
inline constexpr Wording kSharedArenaTooSmall{"arena-too-small", kError,
                                              "the arena is {arena} bytes, and the {count} models "
                                              "that share its allocator need {least} together",
                                              "give it {enough} bytes, aligned to 16"};
inline constexpr Wording kSharedArenaMayBeTooSmall = kSharedArenaTooSmall.as(kWarning).saying(
    "the arena is {arena} bytes, and the {count} models that share its allocator may need {least} "
    "together");
inline constexpr Wording kArenaOnOldTflm{"arena-too-small", kWarning,
                                         "{message} with today's TFLM; the source is written for "
                                         "an older one, which may take less or more",
                                         "{fix}; or compare with arena_used_bytes() on the device"};
inline constexpr Wording kUnalignedArena{
    "unaligned-arena", kNote,
    "{arena} is not aligned to 16, so TFLM may leave up to {lost} of its bytes unused",
    "declare it alignas(16)"};
inline constexpr Wording kUnalignedTightArena = kUnalignedArena.as(kWarning).saying(
    "{arena} is not aligned to 16, so TFLM may leave up to {lost} of its bytes unused, and the "
    "rest is too little");
inline constexpr Wording kWrongElementType{
    "wrong-element-type", kError,
    "{side} {index} is {type}, and the source takes its elements for {taken} with `{spelling}`",
    "use `{right}`, or a model whose {side} is {taken}"};
inline constexpr Wording kWrongPointerType = kWrongElementType.as(kWarning);
inline constexpr Wording kWrongSignedness = kWrongElementType.as(kNote).fixed_by(
    "use `{right}`; as it is, each value must be converted back");

// Why a project has nothing to check.

inline constexpr Phrase kNothingToCheck =
    "{root}: nothing to check: {cause}[[; left out: {left_out}]][[; {skipped}]]";
inline constexpr Phrase kCompiledByEon =
    "Edge Impulse's EON Compiler has turned the model into code ({file}), which needs no resolver "
    "and "
    "sizes its own arena; to check the model itself, download it as a .tflite";
inline constexpr Phrase kCompiledByCube =
    "STM32Cube.AI has turned the model into code ({file}), which TFLM does not run";
inline constexpr Phrase kModelIsElsewhere =
    "the model[[ `{name}`]] of the interpreter at {file}:{line} is not in the folder; name its "
    "file: "
    "preflite check MODEL --project DIR";
inline constexpr Phrase kOnlyResolver =
    "it has a resolver at {file}:{line}, but no model; name one: preflite check MODEL --project "
    "DIR";
inline constexpr Phrase kNoTflmAtAll =
    "it has no model, and no resolver or interpreter in its {sources}";

}  // namespace catalogue
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_FINDINGS_SOURCE_CATALOGUE_HPP_
