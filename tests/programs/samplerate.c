/* Resamples noise up and down with each of libsamplerate's converters. */
#include <stdio.h>

#include "samplerate.h"
#include "text.h"

enum { FRAMES = 20000, CHANNELS = 2 };

int main(void) {
    static float input[FRAMES * CHANNELS], output[2 * FRAMES * CHANNELS];
    for (int i = 0; i < FRAMES * CHANNELS; i++)
        input[i] = (float)(next_random() % 2001) / 2000 - 0.5f;
    for (int converter = SRC_SINC_BEST_QUALITY; converter <= SRC_LINEAR; converter++)
        for (int channels = 1; channels <= CHANNELS; channels++) {
            SRC_DATA data = {.data_in = input, .input_frames = FRAMES, .data_out = output, .output_frames = 2 * FRAMES};
            data.src_ratio = channels == 1 ? 48000.0 / 44100 : 0.37;
            if (src_simple(&data, converter, channels))
                return 1;
            size_t size = sizeof(float) * data.output_frames_gen * channels;
            printf("%s: %ld frames, %08x\n", src_get_name(converter), data.output_frames_gen, checksum(output, size));
        }
}
