// Reads the chapters of the course. docs/teaching.md describes their files.
#pragma once

#include "io/assets.hpp"
#include "simulation/commands/command.hpp"

namespace kerf {

/// The learner predicts one of the choices, and is then told why the answer is right.
struct Question {
    std::string ask;
    std::vector<std::string> choices;
    int answer = 1;  ///< Choices count from one.
    std::string because;

    /// Returns what the learner is told after a choice, with marks.
    [[nodiscard]] std::string verdict(int choice) const;
};

/// A word that a step explains. The glossary is made of these.
struct GlossaryEntry {
    std::string word;
    std::string meaning;
};

/// A step has one idea. It shows a figure, or else the scene that its commands set up.
struct CourseStep {
    StepNumber number;
    bool continues = false;  ///< The step is a further part of the one before it.
    std::string title;
    std::string text;
    std::string task;
    std::vector<std::string> code;  ///< These are lines of Python. Those that start with "> " are lit.
    std::vector<GlossaryEntry> words;
    std::optional<Question> question;
    std::string figure;
    StepState start;
    std::vector<TimedCommand> commands;
    bool uses_knife = false;
    bool uses_scoop = false;
    bool shows_wires = false;
    std::vector<std::string> write;  ///< The learner writes these functions of the starter in this step.

    /// Returns the entry for a word that the text marks as new, or null.
    [[nodiscard]] const GlossaryEntry* entry_for(std::string_view word) const;
};

struct ChapterText {
    std::string title;
    std::vector<CourseStep> steps;  ///< There is at least one.

    /// Returns the first step with a number of its own and a scene, or else the first step.
    [[nodiscard]] StepNumber first_scene() const;
};

/// Returns the number as the learner sees it: 0, 0b, 1, 2, 2b, 2c and so on.
[[nodiscard]] std::string label_of(const StepNumber& number);
/// Throws Error unless the text is such a label.
[[nodiscard]] StepNumber parse_step_label(std::string_view label);

/// A word of the glossary, with the step that explains it.
struct IndexedWord {
    GlossaryEntry entry;
    int chapter = 1;
    StepNumber step;
};

/// Returns the words of all chapters in alphabetical order.
[[nodiscard]] std::vector<IndexedWord> glossary_of(const std::vector<ChapterText>& chapters);

/// Throws FileError. A chapter of version 1 becomes a chapter with one step.
[[nodiscard]] ChapterText read_chapter(const fs::path& file);

/// Returns all chapters in order. One that cannot be read has its file's name for a title, and no steps.
[[nodiscard]] std::vector<ChapterText> read_course(const Assets& assets);

}  // namespace kerf
