#include <ebur128.h>
#include <sndfile.h>

// The functions that are used, as types. Each library is loaded by the first scene that needs it.
typedef __typeof__(ebur128_init) *LoudnessOpen;
typedef __typeof__(ebur128_add_frames_float) *LoudnessAdd;
typedef __typeof__(ebur128_loudness_global) *LoudnessRead;
typedef __typeof__(ebur128_destroy) *LoudnessClose;

typedef __typeof__(sf_open) *SoundFileOpen;
typedef __typeof__(sf_readf_float) *SoundFileRead;
typedef __typeof__(sf_close) *SoundFileClose;

// soxr_oneshot. Without its last three arguments, it takes interleaved floats at high quality.
typedef const char *(*Resample)(double inputRate, double outputRate, unsigned channels, const void *input, size_t count,
                                size_t *taken, void *output, size_t room, size_t *made, const void *formats,
                                const void *quality, const void *runtime);

// kiss_fftr_alloc and kiss_fftr, of the build for floats.
typedef void *(*FFTPlan)(int count, int isInverse, void *memory, size_t *size);
typedef void (*FFTRun)(void *plan, const float *samples, void *bins);
