//! Cuts a file into the pieces that can work something out: functions, constants and macros.

use kit::rust::{Code, Token};
use quote::ToTokens;
use std::collections::BTreeSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, FnArg, Ident, Item, Signature, Visibility};

pub struct File {
    /// Its path in the exercise's folder.
    pub path: String,
    pub text: String,
    /// Whether it is a list of items. Data, prose and code with a syntax error are not.
    pub is_parsed: bool,
    pub pieces: Vec<Piece>,
    /// Its `use` items and types, each with the name that it defines, if that is just one.
    pub declarations: Vec<(Option<String>, String)>,
}

#[derive(Default)]
pub struct Piece {
    pub name: String,
    pub line: usize,
    /// A function's body, a constant's value or a macro's contents, token by token.
    pub body: Vec<String>,
    /// The names in its signature and its body.
    pub words: BTreeSet<String>,
    /// It works nothing out: it is a `todo!`, is empty, or is one short value.
    pub is_idle: bool,
    pub is_public: bool,
    /// It runs without being called: `main`, a `#[test]`, or a macro that is used as an item.
    pub is_entry: bool,
    /// The type or trait whose block it is in.
    pub owner: Option<String>,
    /// It is in an `impl` of a trait, so it can be called without being named.
    pub is_of_trait: bool,
    pub signature: Option<Signature>,
    /// The whole item that it is, or is a part of.
    pub item: String,
}

/// The most characters of a constant that is a setting or a label, and no table of answers.
const SHORT_VALUE: usize = 80;

impl File {
    pub fn new(path: &str, content: &[u8]) -> File {
        let text = String::from_utf8_lossy(content).into_owned();
        let parsed = syn::parse_file(&text).ok();
        let mut cutter = Cutter::default();
        parsed.iter().for_each(|file| cutter.visit_file(file));
        let Cutter { pieces, declarations, .. } = cutter;
        File { path: path.to_owned(), text, is_parsed: parsed.is_some(), pieces, declarations }
    }
}

impl Piece {
    /// The types of a function's parameters and result.
    pub fn shape(&self) -> Option<Vec<String>> {
        let signature = self.signature.as_ref()?;
        let inputs = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(input) => text(&input.ty),
            FnArg::Receiver(_) => "self".to_owned(),
        });
        Some(inputs.chain([text(&signature.output)]).collect())
    }

    /// Whether both take and return the same numbers or lists, in whatever width or wrapping.
    pub fn is_shaped_roughly_as(&self, other: &Piece) -> bool {
        let rough = |token: String| match token.as_str() {
            "Vec" | "[" => Some("list"),
            "bool" => Some("truth"),
            "usize" | "isize" => Some("number"),
            _ => (token.strip_prefix(['u', 'i'])?.parse::<u8>().is_ok()).then_some("number"),
        };
        let types = |piece: &Piece| -> Option<Vec<Vec<_>>> {
            let rough = |text: &String| tokens(text).into_iter().filter_map(rough).collect();
            Some(piece.shape()?.iter().map(rough).collect())
        };
        types(self).is_some_and(|own| !own.contains(&Vec::new()) && Some(own) == types(other))
    }
}

/// The text of each token.
pub fn tokens(text: &str) -> Vec<String> {
    Code::new(text).tokens.iter().map(|token| token.text.to_owned()).collect()
}

/// The names that code uses, with those that a format string such as `"{USAGE}"` may.
fn words(text: &str) -> BTreeSet<String> {
    let code = Code::new(text);
    let mut words: BTreeSet<_> = code.words().map(str::to_owned).collect();
    for string in code.tokens.iter().filter_map(Token::string) {
        let fields = string.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next());
        words.extend(fields.map(str::to_owned));
    }
    words
}

pub fn text(syntax: &impl ToTokens) -> String {
    syntax.to_token_stream().to_string()
}

#[derive(Default)]
struct Cutter {
    pieces: Vec<Piece>,
    declarations: Vec<(Option<String>, String)>,
    /// The items that the visit is inside, from the outermost.
    within: Vec<Item>,
}

impl Cutter {
    fn add(&mut self, name: &Ident, body: &str, vis: &Visibility) -> &mut Piece {
        let (owner, is_of_trait) = match self.within.last() {
            Some(Item::Impl(block)) => {
                let owner = Code::new(&text(&block.self_ty)).words().next().map(str::to_owned);
                (owner, block.trait_.is_some())
            }
            Some(Item::Trait(block)) => (Some(block.ident.to_string()), false),
            _ => (None, false),
        };
        self.pieces.push_mut(Piece {
            name: name.to_string().trim_start_matches("r#").to_owned(),
            line: name.span().start().line,
            body: tokens(body),
            words: words(body),
            is_public: matches!(vis, Visibility::Public(_)) || is_of_trait,
            owner,
            is_of_trait,
            item: self.within.last().map(text).unwrap_or_default(),
            ..Piece::default()
        })
    }

    fn function(&mut self, attrs: &[Attribute], vis: &Visibility, sig: &Signature, b: &syn::Block) {
        let body = b.stmts.iter().map(text).collect::<Vec<_>>().join(" ");
        let whole = format!("{} {{ {body} }}", text(sig));
        let code = Code::new(&whole);
        let piece = self.add(&sig.ident, &body, vis);
        piece.words.extend(code.words().filter(|word| *word != piece.name).map(str::to_owned));
        piece.is_idle = body.is_empty() || code.functions().next().is_some_and(|f| f.is_todo());
        piece.is_entry = sig.ident == "main" || attrs.iter().any(|a| a.path().is_ident("test"));
        piece.signature = Some(sig.clone());
    }

    fn constant(&mut self, name: &Ident, value: &Expr, vis: &Visibility) {
        let body = text(value);
        let piece = self.add(name, &body, vis);
        piece.is_idle = piece.body.len() <= 4 && body.len() <= SHORT_VALUE;
    }
}

impl Visit<'_> for Cutter {
    fn visit_item(&mut self, item: &Item) {
        self.within.push(item.clone());
        let public = Visibility::Public(Default::default());
        let mut declare = |name: Option<&Ident>| {
            self.declarations.push((name.map(Ident::to_string), text(item)));
        };
        match item {
            Item::Use(_) => declare(None),
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. }) => declare(Some(ident)),
            Item::Type(alias) => {
                declare(Some(&alias.ident));
                // Whoever names it uses the type that it stands for.
                let piece = self.add(&alias.ident, "", &Visibility::Inherited);
                (piece.words, piece.is_idle) = (words(&text(&alias.ty)), true);
            }
            Item::Fn(f) => self.function(&f.attrs, &f.vis, &f.sig, &f.block),
            Item::Const(c) => self.constant(&c.ident, &c.expr, &c.vis),
            Item::Static(s) => self.constant(&s.ident, &s.expr, &s.vis),
            Item::Macro(m) => {
                let called = &m.mac.path.segments[m.mac.path.segments.len() - 1].ident;
                let name = m.ident.as_ref().unwrap_or(called);
                let is_exported = m.attrs.iter().any(|a| a.path().is_ident("macro_export"));
                let vis = if is_exported { &public } else { &Visibility::Inherited };
                let piece = self.add(name, &m.mac.tokens.to_string(), vis);
                piece.words.extend(m.ident.is_none().then(|| called.to_string()));
                piece.is_entry = m.ident.is_none();
                // The file that it includes is checked by itself.
                piece.is_idle = called == "include";
            }
            Item::Verbatim(unknown) => {
                self.add(&Ident::new("item", unknown.span()), &unknown.to_string(), &public);
            }
            _ => {}
        }
        visit::visit_item(self, item);
        self.within.pop();
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        match item {
            syn::ImplItem::Fn(f) => self.function(&f.attrs, &f.vis, &f.sig, &f.block),
            syn::ImplItem::Const(c) => self.constant(&c.ident, &c.expr, &c.vis),
            _ => {}
        }
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        use syn::{TraitItem, TraitItemConst, TraitItemFn};
        let public = Visibility::Public(Default::default());
        match item {
            TraitItem::Fn(TraitItemFn { attrs, sig, default: Some(body), .. }) => {
                self.function(attrs, &public, sig, body);
            }
            TraitItem::Const(TraitItemConst { ident, default: Some((_, value)), .. }) => {
                self.constant(ident, value, &public);
            }
            _ => {}
        }
        visit::visit_trait_item(self, item);
    }
}

/// `start`, and those of `all` that it calls or names, directly or not.
pub fn reached<'a>(start: Vec<&'a Piece>, all: &[&'a Piece]) -> Vec<&'a Piece> {
    let mut found = start;
    let mut others: Vec<_> = all.iter().copied().filter(|piece| !holds(&found, piece)).collect();
    let mut next = 0;
    while let Some(&caller) = found.get(next) {
        found.extend(others.extract_if(.., |piece| calls(caller, piece)));
        next += 1;
    }
    found
}

pub fn calls(caller: &Piece, piece: &Piece) -> bool {
    let names = |name: &String| caller.words.contains(name);
    !piece.is_entry
        && (names(&piece.name) || (piece.is_of_trait && piece.owner.as_ref().is_some_and(names)))
}

pub fn holds(pieces: &[&Piece], piece: &Piece) -> bool {
    pieces.iter().any(|other| std::ptr::eq(*other, piece))
}
