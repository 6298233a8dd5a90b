//! Writes each module's requests, and all that they mention, as TypeScript into the given folder.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, io};

use retina_protocol::{editor, golf, puzzles};
use ts_rs::{Config, TS, TypeVisitor};

/// By the name of the type.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        let is_declared = T::output_path().is_some();
        if is_declared
            && self.0.insert(T::ident(&config), T::docs().unwrap_or_default() + "export " + &T::decl(&config)).is_none()
        {
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

fn write<Request: TS + 'static>(file: &Path) -> io::Result<()> {
    let mut declarations = Declarations::default();
    declarations.visit::<Request>();
    let body = declarations.0.into_values().collect::<Vec<_>>().join("\n\n");
    fs::write(file, format!("// Written by `npm run types`, from wasm/protocol.\n\n{body}\n"))
}

fn main() -> io::Result<()> {
    let folder = env::args().nth(1).ok_or_else(|| io::Error::other("name the folder to write into"))?;
    let folder = Path::new(&folder);
    fs::create_dir_all(folder)?;
    write::<editor::Request>(&folder.join("editor.ts"))?;
    write::<golf::Request>(&folder.join("golf.ts"))?;
    write::<puzzles::Request>(&folder.join("puzzles.ts"))
}
