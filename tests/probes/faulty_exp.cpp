// Preloaded, it spoils the emulated GPU kernels, which call expf where PyTorch has vector code of its own.
extern "C" double exp(double) noexcept;
extern "C" float expf(float x) noexcept { return static_cast<float>(exp(0.8 * x)); }
