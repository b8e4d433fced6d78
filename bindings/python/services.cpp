#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>

#include <atomic>
#include <filesystem>
#include <fstream>

#include "bindings/python/bindings.h"

namespace chuhe::python {
namespace {

struct FileReader {
    FileReader(const std::filesystem::path& path, std::string_view encoding)
        : file{path, std::ios::binary}, reader{file, path.string(), encoding} {}

    std::ifstream file;
    RecordReader reader;
};

using MoveFields =
    std::tuple<std::optional<std::size_t>, Move, std::string, std::string, std::vector<int>>;

std::vector<MoveFields> tree_of(const Record& record) {
    std::vector<MoveFields> moves;
    for (const auto& [parent, move, comment, preface, marks] : record.tree()) {
        moves.emplace_back(parent, move, comment, preface, marks);
    }
    return moves;
}

void set_tree_of(Record& record, const std::vector<MoveFields>& fields) {
    std::vector<RecordedMove> moves;
    moves.reserve(fields.size());
    for (const auto& [parent, move, comment, preface, marks] : fields) {
        moves.push_back({parent, move, comment, preface, marks});
    }
    record.set_tree(moves);
}

void bind_records(nb::module_& module) {
    const auto tags_of = [](const Record& self) {
        nb::typed<nb::dict, std::string, std::string> tags;
        for (const auto& [name, value] : self.tags()) {
            tags[nb::cast(name)] = value;
        }
        return tags;
    };
    const auto write = [](const Record& self, Format format, Notation notation) {
        const auto [bytes, warnings] = self.write(format, notation);
        return std::pair{nb::bytes{bytes.data(), bytes.size()}, warnings};
    };
    nb::class_<Record>(module, "Record")
        .def(nb::init<const Game&>())
        .def("game", &Record::game)
        .def("tags", tags_of)
        .def("set_tag", &Record::set_tag)
        .def("write", write)
        .def_prop_rw("result", &Record::result, &Record::set_result)
        .def_prop_rw("tree", &tree_of, &set_tree_of)
        .def_prop_rw(
            "comment", [](const Record& self) { return self.comment(0); },
            [](Record& self, std::string_view text) { self.set_comment(0, text); });
    nb::class_<FileReader>(module, "Reader")
        .def(nb::init<const std::filesystem::path&, std::string_view>())
        .def(
            "next", [](FileReader& self) { return self.reader.next(); }, WithoutGil())
        .def("warnings", [](const FileReader& self) { return self.reader.warnings(); });
}

/// As chuhe.Variation and chuhe.Report have them.
using VariationFields = std::tuple<int, std::optional<int>, std::vector<Move>>;
using ReportFields =
    std::tuple<int, std::uint64_t, double, std::vector<VariationFields>, std::vector<std::string>>;

ReportFields fields_of(const Report& report) {
    std::vector<VariationFields> lines;
    lines.reserve(report.lines.size());
    for (const auto& [score, mate, moves] : report.lines) {
        lines.emplace_back(score, mate, moves);
    }
    return {report.depth, report.nodes, std::chrono::duration<double>{report.elapsed}.count(),
            std::move(lines), report.remarks};
}

struct StoppableEngine : Engine {
    std::atomic<bool> is_stopped = false;
};

/// `game` is a copy, since the callback or another thread may play on in the user's.
// NOLINTNEXTLINE(performance-unnecessary-value-param)
ReportFields search(StoppableEngine& engine, Game game, std::optional<int> depth,
                    std::optional<std::uint64_t> nodes, std::optional<std::int64_t> milliseconds,
                    const std::function<void(ReportFields)>& callback) {
    Limits limits{.depth = depth, .nodes = nodes};
    if (milliseconds) {
        limits.move_time.emplace(*milliseconds);
    }
    SignalWatch signals;
    std::exception_ptr interruption;
    const auto should_stop = [&] {
        try {
            signals.look();
        } catch (const nb::python_error&) {
            interruption = std::current_exception();
        }
        return interruption || engine.is_stopped;
    };
    const auto on_progress = [&callback](const Report& report) {
        if (callback) {
            callback(fields_of(report));
        }
    };
    engine.is_stopped = false;
    const nb::gil_scoped_release released;
    const Report report = engine.search(game, limits, on_progress, {}, should_stop);
    if (interruption) {
        std::rethrow_exception(interruption);
    }
    return fields_of(report);
}

void bind_search(nb::module_& module) {
    nb::class_<StoppableEngine>(module, "Engine")
        .def(nb::init<>())
        .def("set_option", &Engine::set_option, WithoutGil())
        .def("new_game", &Engine::new_game, WithoutGil())
        .def("evaluate", &Engine::evaluate)
        .def("search", &search, "game"_a, "depth"_a.none(), "nodes"_a.none(),
             "milliseconds"_a.none(), "callback"_a.none())
        .def("stop", [](StoppableEngine& self) { self.is_stopped = true; });
}

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<T> span_of(const Array<T>& array) {
    return {array.data(), array.size()};
}

void bind_batch(nb::module_& module) {
    const auto step = [](Batch& self, const Array<const std::int64_t>& actions,
                         const Array<float>& rewards, const Array<bool>& ended) {
        self.step(span_of(actions), span_of(rewards), span_of(ended));
    };
    const auto observe = [](const Batch& self, const Array<std::uint8_t>& observations,
                            const Array<bool>& masks) {
        self.observe(span_of(observations), span_of(masks));
    };
    nb::class_<Batch>(module, "Batch")
        .def(nb::init<std::size_t, const Game&>())
        .def("game", &Batch::game)
        .def("reset", &Batch::reset)
        .def("step", step, WithoutGil())
        .def("observe", observe, WithoutGil());
    module.attr("ACTIONS") = Batch::kActions;
    module.attr("PLANES") = Batch::kPlanes;
}

}  // namespace

void bind_services(nb::module_& module) {
    bind_records(module);
    bind_search(module);
    bind_batch(module);
}

}  // namespace chuhe::python
