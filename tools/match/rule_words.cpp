#include "tools/match/rule_words.h"

#include "tools/clients/key_values.h"

namespace chuhe::match {

ResignRule read_resign_rule(std::string_view text) {
    ResignRule rule;
    clients::read_key_values(
        text, "movecount, score, twosided", [&](const auto& key, const auto& value) {
            if (key == "movecount") {
                rule.move_count = read_whole(value, 1, Adjudication::kMostMoves);
            } else if (key == "score") {
                rule.score = read_whole(value, 1, Score::kLargestEvaluation);
            } else if (key == "twosided") {
                rule.two_sided = read_switch(value);
            } else {
                return false;
            }
            return true;
        });
    return rule;
}

DrawRule read_draw_rule(std::string_view text) {
    DrawRule rule;
    clients::read_key_values(
        text, "movenumber, movecount, score", [&](const auto& key, const auto& value) {
            if (key == "movenumber") {
                rule.move_number = read_whole(value, 0, Adjudication::kMostMoves);
            } else if (key == "movecount") {
                rule.move_count = read_whole(value, 1, Adjudication::kMostMoves);
            } else if (key == "score") {
                rule.score = read_whole(value, 0, Score::kLargestEvaluation);
            } else {
                return false;
            }
            return true;
        });
    return rule;
}

}  // namespace chuhe::match
