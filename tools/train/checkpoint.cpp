#include "tools/train/checkpoint.h"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <span>
#include <string>

#include "support/checksum.h"
#include "support/error.h"
#include "tools/jobs/output_file.h"

namespace chuhe::train {
namespace {

constexpr std::uint64_t kMostEpochs = 1'000'000;

struct CheckpointHeader {
    std::array<char, 8> magic{'C', 'H', 'U', 'H', 'E', 'F', 'I', 'T'};
    std::uint32_t version = 1;
    std::uint32_t neurons = Model::kNeurons;
    std::uint64_t steps = 0;
    std::uint64_t epochs = 0;
    std::uint64_t checksum = 0;
};

/// Calls `visit(address, size)` for each part that follows the header of a file with `neurons`.
template <class AnyCheckpoint, class Visit>
void for_each_part(AnyCheckpoint& checkpoint, std::size_t neurons, Visit visit) {
    for (Model* const model :
         {checkpoint.model.get(), checkpoint.momentum.get(), checkpoint.variance.get()}) {
        for (std::size_t row = 0; row < Model::kRows; ++row) {
            visit(&model->numbers()[row * Model::kNeurons], neurons * sizeof(float));
        }
    }
    visit(checkpoint.losses.data(), std::span{checkpoint.losses}.size_bytes());
}

std::string body_of(const Checkpoint& checkpoint, std::size_t neurons) {
    std::string body;
    for_each_part(checkpoint, neurons, [&body](const void* part, std::size_t size) {
        body.append(static_cast<const char*>(part), size);
    });
    return body;
}

}  // namespace

void Checkpoint::save(const std::filesystem::path& path) const {
    const std::string body = body_of(*this, Model::kNeurons);
    const CheckpointHeader header{
        .steps = steps, .epochs = losses.size(), .checksum = checksum(body)};
    jobs::write_file(path,
                     std::string{reinterpret_cast<const char*>(&header), sizeof header} + body);
}

Checkpoint Checkpoint::load(const std::filesystem::path& path) {
    const auto refuse = [&path](std::string_view cause) {
        return InputError{fmt::format("cannot use the checkpoint {}: {}", path.string(), cause)};
    };
    std::ifstream file{path, std::ios::binary};
    const auto read = [&file](void* part, std::size_t size) {
        file.read(static_cast<char*>(part), static_cast<std::streamsize>(size));
    };
    const CheckpointHeader expected;
    CheckpointHeader header;
    read(&header, sizeof header);
    if (!file || header.magic != expected.magic || header.epochs > kMostEpochs) {
        throw refuse(file.is_open() ? "it is not a checkpoint" : "it cannot be opened");
    }
    if (header.version != expected.version || header.neurons > expected.neurons) {
        throw refuse(fmt::format(
            "it has format version {} and {} neurons, and this program reads {} and up to {}",
            header.version, header.neurons, expected.version, expected.neurons));
    }
    Checkpoint checkpoint{.steps = header.steps, .losses = std::vector<EpochLoss>(header.epochs)};
    for_each_part(checkpoint, header.neurons, read);
    if (!file || checksum(body_of(checkpoint, header.neurons)) != header.checksum) {
        throw refuse("it is cut short or damaged");
    }
    return checkpoint;
}

}  // namespace chuhe::train
