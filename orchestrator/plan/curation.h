#pragma once

#include "contract/curation_questions.h"
#include "plan/documents.h"

namespace corpusmill {

/// Whether the settings ask for anything that needs the `curate` stage.
bool curates(const Plan& plan);
/// Tells the filters the run's language, and which files their settings name.
void give_files(Plan& plan, Filters& filters);
/// Adds the stages that filter the documents and find their duplicates. Whoever reads the result leaves those out, and
/// does the masking.
Documents curate(Plan& plan, Documents documents);

/// For a worker that is to try the steps outside the run.
CleaningSteps cleaning_steps(const Settings& settings, const Survey& survey);

}  // namespace corpusmill
