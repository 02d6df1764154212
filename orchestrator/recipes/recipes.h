#pragma once

#include "plan/plan.h"

// Each adds the stages for one `output.format`.

namespace corpusmill {

void plan_bert(GraphBuilder& builder);
void plan_jsonl(GraphBuilder& builder);
void plan_megatron(GraphBuilder& builder);
void plan_packed(GraphBuilder& builder);
void plan_llama2c(GraphBuilder& builder);
void plan_retro(GraphBuilder& builder);

}  // namespace corpusmill
