//! A puzzle's parameters. The terminal makes flags of them, and the browser a form.

use super::Error;
use super::value::Value;

#[derive(serde::Serialize)]
pub struct Parameter {
    pub name: &'static str,
    /// What a form calls it.
    pub label: &'static str,
    /// What stands for the value in a synopsis, such as `M/S`.
    pub unit: &'static str,
    pub help: &'static str,
    pub default: Option<&'static str>,
    pub kind: Kind,
    /// The parameters that cannot be given with this one.
    pub excludes: &'static [&'static str],
    pub requires: Option<&'static str>,
    /// Says what is wrong with a value's form. Its range is the solver's concern.
    #[serde(skip)]
    pub validate: fn(&str) -> Result<(), String>,
}

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Single,
    /// Items separated by commas.
    List,
    /// `true` or `false`.
    Switch,
    Choice(&'static [&'static str]),
}

impl Parameter {
    pub(super) const fn new<T: Value>(name: &'static str, unit: &'static str, help: &'static str) -> Self {
        let validate = |text: &str| T::parse(text).map(drop);
        Self { name, label: name, unit, help, default: None, kind: T::KIND, excludes: &[], requires: None, validate }
    }

    pub(super) const fn label(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    pub(super) const fn default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(super) const fn excludes(self, excludes: &'static [&'static str]) -> Self {
        Self { excludes, ..self }
    }

    pub(super) const fn requires(self, other: &'static str) -> Self {
        Self { requires: Some(other), ..self }
    }
}

/// What a user gave for some of a puzzle's parameters.
pub struct Values {
    parameters: &'static [Parameter],
    given: Vec<(&'static Parameter, String)>,
}

impl Values {
    /// Takes names and values as typed. A blank value is not given, nor is a switch that is off. The last value counts.
    pub fn new(
        parameters: &'static [Parameter],
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Error> {
        let mut values = Self { parameters, given: Vec::new() };
        for (name, text) in pairs {
            let (name, text) = (name.as_ref(), text.as_ref().trim());
            let parameter = parameters.iter().find(|parameter| parameter.name == name);
            let parameter = parameter.ok_or_else(|| Error::Input(format!("there is no parameter {name:?}")))?;
            values.given.retain(|(earlier, _)| earlier.name != name);
            if !(text.is_empty() || (parameter.kind == Kind::Switch && text == "false")) {
                (parameter.validate)(text).map_err(|problem| Error::parameter(parameter.name, problem))?;
                values.given.push((parameter, text.to_owned()));
            }
        }
        for (parameter, _) in &values.given {
            if let Some(other) = parameter.excludes.iter().find(|other| values.is_given(other)) {
                return Err(Error::parameter(parameter.name, format!("cannot be used with {other}")));
            } else if let Some(other) = parameter.requires.filter(|other| !values.is_given(other)) {
                return Err(Error::parameter(parameter.name, format!("needs {other} as well")));
            }
        }
        Ok(values)
    }

    pub(super) fn is_given(&self, name: &str) -> bool {
        self.given.iter().any(|(parameter, _)| parameter.name == name)
    }

    /// The value given, or else the default if there is one.
    pub(super) fn optional<T: Value>(&self, name: &'static str) -> Result<Option<T>, Error> {
        let given = self.given.iter().find(|(parameter, _)| parameter.name == name).map(|(_, text)| text.as_str());
        let default = || self.parameters.iter().find(|parameter| parameter.name == name)?.default;
        given.or_else(default).map(T::parse).transpose().map_err(|problem| Error::parameter(name, problem))
    }

    pub(super) fn get<T: Value>(&self, name: &'static str) -> Result<T, Error> {
        self.optional(name)?.ok_or_else(|| Error::parameter(name, "needs a value"))
    }
}
