//! JSON Schemas for editors, made from the same types that read the files.

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};

use super::spec::scenario::{GAME_KEYS, LEVEL_KEYS, ScenarioSpec};
use super::{Manifest, Section, patch, spec};

/// Each schema's name, the files that it is for, and the schema itself. An editor matches a pattern against the end
/// of the whole path, so it must not depend on what the folders above the pack are called.
pub fn schemas() -> [(&'static str, &'static [&'static str], Value); 3] {
    [
        ("pack", &["pack.yaml", "pack.yml"], root(of::<Manifest>)),
        ("content", &["content/**/*.yaml", "content/**/*.yml", "!pack.y*ml", "!tests/*.y*ml"], root(content)),
        ("scenarios", &["tests/*.yaml", "tests/*.yml", "!pack.y*ml"], root(scenarios)),
    ]
}

fn root(body: fn(&mut SchemaGenerator) -> Value) -> Value {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut schema = body(&mut generator);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["definitions"] = generator.take_definitions(true).into();
    schema
}

fn of<T: JsonSchema>(generator: &mut SchemaGenerator) -> Value {
    T::json_schema(generator).into()
}

/// A map of things by name, which may also have keys that only hold anchors.
fn named(entry: Value) -> Value {
    json!({ "type": ["object", "null"], "patternProperties": { "^([_.]|x-)": {} }, "additionalProperties": entry })
}

fn content(generator: &mut SchemaGenerator) -> Value {
    let mut file = named(json!(false));
    for section in Section::ALL {
        let mut definition: Value = spec::schema(section, generator).into();
        definition["type"] = json!(["object", "null"]);
        definition["properties"]["extends"] = json!({ "type": "string", "description": "Another definition to start from. Maps are merged with its maps, and lists replace its lists." });
        file["properties"][section.key()] =
            json!({ "type": ["object", "null"], "additionalProperties": definition });
    }
    let verbs: Value =
        patch::VERBS.iter().map(|(verb, _)| (*verb, json!({ "type": ["object", "array"] }))).collect();
    file["properties"]["patches"] =
        named(json!({ "type": "object", "properties": verbs, "additionalProperties": false }));
    file["properties"]["aliases"] = json!({ "type": "object", "description": "Maps each old name to its new name, so that old saves still load." });
    file["properties"]["tags"] = json!({ "type": "array", "items": { "type": "string" }, "description": "Extra tags that scripts may use, although no definition has them." });
    file
}

fn scenarios(generator: &mut SchemaGenerator) -> Value {
    let mut scenario = of::<ScenarioSpec>(generator);
    for (section, keys) in [(Section::Levels, &LEVEL_KEYS[..]), (Section::Games, &GAME_KEYS)] {
        let whole: Value = spec::schema(section, generator).into();
        keys.iter().for_each(|&key| scenario["properties"][key] = whole["properties"][key].clone());
    }
    named(scenario)
}
