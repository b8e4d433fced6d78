#include "eval/built_in_network.h"

#include "eval/network_file.h"

// The assembler takes in megabytes at once, where the compiler would parse them for many seconds.
// The labels are global because Arm reaches them through the GOT, where a local one has no entry.
// The checksums change this text whenever a file changes, so that a compiler cache notices.
asm(".globl kChuheNetworkBegin, kChuheNetworkEnd, kChuhePolicyBegin, kChuhePolicyEnd\n"
    "/* " CHUHE_CHECKSUMS
    " */\n"
    ".section .rodata\n"
    "kChuheNetworkBegin:\n"
    ".incbin \"" CHUHE_NETWORK_FILE
    "\"\n"
    "kChuheNetworkEnd:\n"
    "kChuhePolicyBegin:\n"
    ".incbin \"" CHUHE_POLICY_FILE
    "\"\n"
    "kChuhePolicyEnd:\n"
    ".text\n");

// NOLINTBEGIN(modernize-avoid-c-arrays): only the assembler knows the size
extern "C" const char kChuheNetworkBegin[];
extern "C" const char kChuheNetworkEnd[];
extern "C" const char kChuhePolicyBegin[];
extern "C" const char kChuhePolicyEnd[];
// NOLINTEND(modernize-avoid-c-arrays)

namespace chuhe {

const Network& built_in_network() {
    static const std::unique_ptr<const Network> network =
        decode_network({kChuheNetworkBegin, kChuheNetworkEnd});
    return *network;
}

const Policy& built_in_policy() {
    static const std::unique_ptr<const Policy> policy =
        decode_policy({kChuhePolicyBegin, kChuhePolicyEnd});
    return *policy;
}

}  // namespace chuhe
