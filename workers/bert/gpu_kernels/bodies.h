#pragma once

// A function `run` for each kernel of arguments.h.
#include "bert/gpu_kernels/column_sums.h"
#include "bert/gpu_kernels/gate.h"
#include "bert/gpu_kernels/loss.h"
#include "bert/gpu_kernels/position_bias.h"
#include "bert/gpu_kernels/residual.h"
#include "bert/gpu_kernels/update.h"
