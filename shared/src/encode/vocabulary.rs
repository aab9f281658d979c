//! From a sentence to the windows that the network reads.

use tokenizers::{EncodeOptions, Tokenizer};

use crate::model::TOKENIZER;
use crate::network::{WINDOW_TOKENS, Window};
use crate::{Error, Result};

pub struct Vocabulary {
    tokenizer: Tokenizer,
    token_rows: Vec<u32>,
    /// The token that the base model expects before any text.
    start: u32,
}

impl Vocabulary {
    pub fn new(tokenizer: &[u8], token_rows: Vec<u32>) -> Result<Self> {
        let tokenizer = tokenizers::from_bytes(tokenizer).map_err(|cause| Error::damaged(TOKENIZER, cause))?;
        let start = ids(&tokenizer, "", EncodeOptions::default())?.first().copied();
        let start = start.ok_or_else(|| Error::damaged(TOKENIZER, "it has no start token"))?;
        Ok(Self { tokenizer, token_rows, start })
    }

    /// A sentence is one window or, if it is long, several of about equal length.
    pub fn windows(&self, sentence: &str) -> Result<Vec<Window>> {
        let ids = ids(&self.tokenizer, sentence, EncodeOptions::no_specials())?;
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let row = |&id: &u32| {
            self.token_rows
                .get(id as usize)
                .copied()
                .ok_or_else(|| Error::damaged(TOKENIZER, "it has tokens that the weights lack"))
        };
        let size = ids.len().div_ceil(ids.len().div_ceil(WINDOW_TOKENS - 1));
        ids.chunks(size).map(|part| [self.start].iter().chain(part).map(row).collect()).collect()
    }
}

fn ids(tokenizer: &Tokenizer, text: &str, options: EncodeOptions) -> Result<Vec<u32>> {
    // A "<mask>" that someone typed is text like any other.
    let options = options.with_encode_special_tokens(true).without_padding().without_truncation();
    let encodings = tokenizer.encode(text, &options).wait().map_err(|cause| Error::damaged(TOKENIZER, cause))?;
    Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
}
