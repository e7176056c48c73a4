//! Whatever is read has to be written so that it reads the same again.
#![no_main]

use damka_pdn::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Reader::new(bytes, None).unwrap().flatten() {
        let text = record.to_string();
        let again = Reader::new(text.as_bytes(), None).unwrap().next().unwrap().expect(&text);
        assert_eq!(again.games(), record.games(), "{text}");
    }
});
