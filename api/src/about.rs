//! What an engine says of itself.

use std::collections::BTreeMap;

use damka_board::Variant;
use damka_words::Phrase;
use serde::Serialize;

use crate::json::translations;
use crate::options::{Kind, NamedOption, OPTIONS, Reach};
use crate::settings::Settings;

#[derive(Serialize)]
pub struct About {
    /// With its version.
    pub name: String,
    /// All whose rules the calls know.
    pub known_variants: Vec<&'static str>,
    /// Those that it plays.
    pub variants: Vec<&'static str>,
    /// The one to start with.
    pub variant: &'static str,
    /// Those that the caller may set.
    pub options: Vec<OptionInfo>,
    #[cfg(feature = "os")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<CertificateInfo>,
}

/// The position that the engine's certificate is about.
#[cfg(feature = "os")]
#[derive(Serialize)]
pub struct CertificateInfo {
    pub variant: &'static str,
    pub fen: String,
}

/// An option, for a form or for help.
#[derive(Serialize)]
pub struct OptionInfo {
    pub name: &'static str,
    /// By the tag of each language.
    pub label: BTreeMap<&'static str, String>,
    /// `boolean`, `number` or `string`.
    pub r#type: &'static str,
    /// The least and the greatest number.
    pub range: Option<[u64; 2]>,
    pub value: String,
    /// Whether a search may set it for itself, as the board's do.
    pub per_search: bool,
}

impl About {
    /// Damka with `settings`, for a caller within `reach`.
    pub fn new(settings: &Settings, reach: Reach) -> Self {
        let options = OPTIONS.iter().filter(|option| option.reach <= reach);
        let variants = Vec::from_iter(Variant::ALL.iter().map(|variant| variant.name()));
        Self {
            name: concat!("Damka ", env!("CARGO_PKG_VERSION")).to_owned(),
            known_variants: variants.clone(),
            variants,
            variant: settings.options.variant.name(),
            options: options.map(|option| OptionInfo::new(option, settings)).collect(),
            #[cfg(feature = "os")]
            certificate: settings.options.certificate.as_ref().map(|it| CertificateInfo {
                variant: it.variant().name(),
                fen: it.position().fen(it.variant()),
            }),
        }
    }
}

impl OptionInfo {
    fn new(option: &NamedOption, settings: &Settings) -> Self {
        let (r#type, range) = match &option.kind {
            Kind::Switch { .. } => ("boolean", None),
            Kind::Number { range, .. } => ("number", Some([*range.start(), *range.end()])),
            Kind::Text { .. } | Kind::Path(_) => ("string", None),
        };
        let label = translations(Phrase::new(option.about, Vec::new()));
        Self {
            name: option.name,
            label,
            r#type,
            range,
            value: option.get(settings),
            per_search: option.reach == Reach::Page,
        }
    }
}
