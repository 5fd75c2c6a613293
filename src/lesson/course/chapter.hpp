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
};

/// A word that a step explains. The glossary is made of these.
struct GlossaryEntry {
    std::string word;
    std::string meaning;
};

/// A step has one idea. It shows a figure, or else the scene that its commands set up.
struct CourseStep {
    std::string title;
    std::string text;
    std::string task;
    std::vector<std::string> code;  ///< These are lines of pseudocode. Those that start with "> " are lit.
    std::vector<GlossaryEntry> words;
    std::optional<Question> question;
    std::string figure;
    StepState start;
    std::vector<TimedCommand> commands;
    bool uses_knife = false;
};

struct ChapterText {
    std::string title;
    std::vector<CourseStep> steps;  ///< There is at least one.

    /// Returns the number, from one, of the first step with a scene, or else of the first step.
    [[nodiscard]] int first_scene() const;
};

/// Throws FileError. A chapter of version 1 becomes a chapter with one step.
[[nodiscard]] ChapterText read_chapter(const fs::path& file);

/// Returns all chapters in order. One that cannot be read has its file's name for a title, and no steps.
[[nodiscard]] std::vector<ChapterText> read_course(const Assets& assets);

}  // namespace kerf
