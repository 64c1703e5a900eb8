//! Reads and writes objects and executables without holding their long stretches of zeros.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use mcc_middle::image::Image;

/// Only so many zeros in a row are left out of what is read. No table of an object has them.
const CHUNK: u64 = 1 << 20;
/// Cuts off an endless device, at the largest size of an object.
const LONGEST_STREAM: u64 = 1 << 32;
/// A shorter hole would save the file system no block.
const SMALLEST_HOLE: u64 = 4096;

pub fn read(path: &Path) -> io::Result<Image> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    let (mut file, mut chunk) = (file.take(size.max(LONGEST_STREAM)), Vec::with_capacity(size.min(CHUNK) as usize));
    let (mut image, mut offset) = (Image::default(), 0);
    loop {
        let is_last = (&mut file).take(CHUNK).read_to_end(&mut chunk)? < CHUNK as usize;
        if is_last && offset == 0 {
            return Ok(chunk.into());
        }
        if is_last || offset == 0 || chunk.iter().fold(0, |bits, byte| bits | byte) != 0 {
            image.window(offset, chunk.len()).copy_from_slice(&chunk);
        }
        if is_last {
            return Ok(image);
        }
        offset += CHUNK;
        chunk.clear();
    }
}

/// Leaves holes in a new regular file.
pub fn write(file: &File, image: &Image) -> io::Result<()> {
    write_runs(file, image, |out, gap| match gap {
        ..SMALLEST_HOLE => write_zeros(out, gap),
        _ => out.seek(SeekFrom::Current(gap as i64)).and_then(|end| file.set_len(end)),
    })
}

/// Spells out the zeros, for a pipe or a device.
pub fn stream(out: impl Write, image: &Image) -> io::Result<()> {
    write_runs(out, image, write_zeros)
}

/// `io::copy` would flush the buffer at every call.
fn write_zeros(out: &mut impl Write, count: u64) -> io::Result<()> {
    const ZEROS: &[u8] = &[0; SMALLEST_HOLE as usize];
    (0..count)
        .step_by(ZEROS.len())
        .try_for_each(|done| out.write_all(&ZEROS[..SMALLEST_HOLE.min(count - done) as usize]))
}

fn write_runs<W: Write>(
    out: W,
    image: &Image,
    skip: impl Fn(&mut BufWriter<W>, u64) -> io::Result<()>,
) -> io::Result<()> {
    let (mut out, mut written) = (BufWriter::new(out), 0);
    for run in image.runs() {
        if run.offset > written {
            skip(&mut out, run.offset - written)?;
        }
        out.write_all(run.bytes)?;
        written = run.end();
    }
    out.flush()
}
