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
        let rows = self.rows(sentence, false)?;
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let (start, size) = (self.row(self.start)?, rows.len().div_ceil(rows.len().div_ceil(WINDOW_TOKENS - 1)));
        Ok(rows.chunks(size).map(|part| [&[start], part].concat()).collect())
    }

    /// The embedding rows of a text's tokens: if `is_framed`, between the base model's start and end tokens.
    pub fn rows(&self, text: &str, is_framed: bool) -> Result<Vec<u32>> {
        let options = if is_framed { EncodeOptions::default() } else { EncodeOptions::no_specials() };
        ids(&self.tokenizer, text, options)?.into_iter().map(|id| self.row(id)).collect()
    }

    fn row(&self, id: u32) -> Result<u32> {
        let row = self.token_rows.get(id as usize);
        row.copied().ok_or_else(|| Error::damaged(TOKENIZER, "it has tokens that the weights lack"))
    }
}

fn ids(tokenizer: &Tokenizer, text: &str, options: EncodeOptions) -> Result<Vec<u32>> {
    // A "<mask>" that someone typed is text like any other.
    let options = options.with_encode_special_tokens(true).without_padding().without_truncation();
    let encodings = tokenizer.encode(text, &options).wait().map_err(|cause| Error::damaged(TOKENIZER, cause))?;
    Ok(encodings.iter().flat_map(|encoding| encoding.ids()).copied().collect())
}
