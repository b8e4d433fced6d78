#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>

#include <atomic>
#include <filesystem>
#include <fstream>

#include "bindings/python/bindings.h"

namespace chuhe::python {
namespace {

struct Reader {
    Reader(const std::filesystem::path& folder, std::string_view encoding)
        : games{folder, encoding} {}
    Reader(const std::filesystem::path& path, const std::filesystem::path& name,
           std::string_view encoding)
        : file{path, std::ios::binary}, games{file, name.string(), encoding} {}

    std::ifstream file;
    RecordReader games;
};

/// As RecordedMove has them.
using MoveFields =
    std::tuple<std::optional<std::size_t>, Move, std::string, std::string, std::vector<int>>;
using Tags = std::vector<std::pair<std::string, std::string>>;
/// The start, the tags, the result and the comment; and then the moves if they are one line without
/// notes, or else the tree.
using RecordFields =
    std::tuple<std::string, Tags, Result, std::string, MoveList, std::vector<MoveFields>>;

std::optional<RecordFields> read_record(Reader& reader) {
    const std::optional<Record> record = [&reader] {
        const ReleasedGil released;
        return reader.games.next();
    }();
    if (!record) {
        return std::nullopt;
    }
    Tags tags;
    for (const auto& [name, value] : record->tags()) {
        tags.emplace_back(name, value);
    }
    const std::vector<RecordedMove> tree = record->tree();
    std::vector<Move> line;
    for (const RecordedMove& next : tree) {
        const auto last = line.empty() ? std::nullopt : std::optional{line.size() - 1};
        if (next != RecordedMove{last, next.move}) {
            break;
        }
        line.push_back(next.move);
    }
    std::vector<MoveFields> fields;
    if (line.size() < tree.size()) {
        line.clear();
        for (const auto& [parent, move, comment, preface, marks] : tree) {
            fields.emplace_back(parent, move, comment, preface, marks);
        }
    }
    return RecordFields{record->start_fen(), std::move(tags), record->result(),
                        record->comment(0),  list_of(line),   std::move(fields)};
}

std::pair<nb::bytes, std::vector<std::string>> write_record(std::string_view start_fen,
                                                            const Tags& tags, Result result,
                                                            std::string_view about,
                                                            const std::vector<MoveFields>& fields,
                                                            Format format, Notation notation) {
    Record record{Game::from_fen(start_fen)};
    for (const auto& [name, value] : tags) {
        record.set_tag(name, value);
    }
    record.set_result(result);
    record.set_comment(0, about);
    std::vector<RecordedMove> tree;
    tree.reserve(fields.size());
    for (const auto& [parent, move, comment, preface, marks] : fields) {
        tree.push_back({parent, move, comment, preface, marks});
    }
    record.set_tree(tree);
    const auto [bytes, warnings] = record.write(format, notation);
    return {nb::bytes{bytes.data(), bytes.size()}, warnings};
}

void bind_records(nb::module_& module) {
    nb::class_<Reader>(module, "Reader")
        .def(nb::init<const std::filesystem::path&, const std::filesystem::path&,
                      std::string_view>())
        .def(nb::init<const std::filesystem::path&, std::string_view>())
        .def("next", &read_record)
        .def("warnings", [](const Reader& self) { return self.games.warnings(); });
    module.def("write_record", &write_record);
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
                    std::vector<Move> moves, const std::optional<nb::callable>& callback) {
    Limits limits{.depth = depth, .nodes = nodes, .moves = std::move(moves)};
    if (milliseconds) {
        limits.move_time.emplace(*milliseconds);
    }
    engine.is_stopped = false;
    std::exception_ptr interruption;
    ReleasedGil gil;
    const auto should_stop = [&] {
        try {
            gil.heed_signals();
        } catch (const nb::python_error&) {
            interruption = std::current_exception();
        }
        return interruption || engine.is_stopped;
    };
    const auto on_progress = [&](const Report& report) {
        if (callback) {
            gil.hold_for([&] { (*callback)(fields_of(report)); });
        }
    };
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
             "milliseconds"_a.none(), "moves"_a, "callback"_a.none())
        .def("stop", [](StoppableEngine& self) { self.is_stopped = true; });
}

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<T> span_of(const Array<T>& array) {
    return {array.data(), array.size()};
}

/// What each action becomes when the ranks are reversed, or else the files.
std::vector<int> reflected_actions(bool reverses_ranks) {
    const auto image = [=](Square at) {
        return reverses_ranks ? Square{at.file, 9 - at.rank} : Square{8 - at.file, at.rank};
    };
    std::vector<int> images;
    while (images.size() < Batch::kActions) {
        const Move move = Batch::move_of(std::ssize(images));
        images.push_back(Batch::action_of({image(move.from), image(move.to)}));
    }
    return images;
}

void bind_batch(nb::module_& module) {
    const auto step = [](Batch& self, const Array<const std::int64_t>& actions,
                         const Array<float>& rewards, const Array<bool>& ended) {
        self.step(span_of(actions), span_of(rewards), span_of(ended));
    };
    const auto observe_batch = [](const Batch& self, const Array<std::uint8_t>& observations,
                                  const Array<bool>& masks) {
        self.observe(span_of(observations), span_of(masks));
    };
    const auto slot = [](const Batch& self, std::size_t index) {
        auto [start, game, finished] = self.slot(index);
        return std::tuple{std::move(start), std::move(game), std::move(finished)};
    };
    const auto set = [](Batch& self, std::size_t index,
                        const std::tuple<Game, Game, std::optional<Game>>& fields) {
        self.set(index,
                 std::apply([](const auto&... each) { return Batch::Slot{each...}; }, fields));
    };
    nb::class_<Planes>(module, "Planes")
        .def(nb::init<int, bool, bool, bool>())
        .def("count", &Planes::count);
    nb::class_<Batch>(module, "Batch")
        .def(nb::init<std::size_t, const Game&, const Planes&, int>())
        .def(nb::init<const Batch&>())
        .def("game", &Batch::game)
        .def("slot", slot)
        .def("set", set)
        .def("reset", &Batch::reset)
        .def("step", step, WithoutGil())
        .def("observe", observe_batch, WithoutGil());
    // It keeps the GIL, or another thread could play on in one of the games.
    module.def("observe", [](const std::vector<const Game*>& games, const Planes& planes,
                             const Array<std::uint8_t>& observations, const Array<bool>& masks) {
        observe(games, planes, span_of(observations), span_of(masks));
    });
    module.def("reflected_actions", &reflected_actions);
    module.attr("ACTIONS") = Batch::kActions;
}

}  // namespace

void bind_services(nb::module_& module) {
    bind_records(module);
    bind_search(module);
    bind_batch(module);
}

}  // namespace chuhe::python
