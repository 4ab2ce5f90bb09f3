//! The interpreter's reader.

use std::collections::HashMap;

pub type Binding<'a> = HashMap<&'a str, &'a str>;

/// A word, or else a list.
#[derive(Clone, Default)]
pub struct Node {
    pub word: String,
    pub items: Vec<Node>,
}

pub fn parse(text: &str) -> Node {
    let code: Vec<_> = text.lines().map(|line| line.split(';').next().unwrap()).collect();
    let spaced = code.join(" ").to_lowercase().replace('(', " ( ").replace(')', " ) ");
    let mut open = vec![Node::default()];
    for word in spaced.replace('?', " ?").split_whitespace() {
        let node = match word {
            "(" => {
                open.push(Node::default());
                continue;
            }
            ")" => open.pop().unwrap(),
            _ => Node { word: word.to_owned(), items: Vec::new() },
        };
        open.last_mut().unwrap().items.push(node);
    }
    open.remove(0).items.remove(0)
}

impl Node {
    pub fn head(&self) -> &str {
        self.items.first().map_or("and", |first| &first.word)
    }

    pub fn rest(&self) -> &[Node] {
        self.items.get(1..).unwrap_or_default()
    }

    pub fn section(&self, key: &str) -> &[Node] {
        self.items.iter().find(|item| item.head() == key).map_or(&[], Node::rest)
    }

    pub fn part(&self, key: &str) -> &Node {
        static EMPTY: Node = Node { word: String::new(), items: Vec::new() };
        let pair = self.items.windows(2).find(|pair| pair[0].word == key);
        pair.map_or(&EMPTY, |pair| &pair[1])
    }

    pub fn atom(&self, binding: &Binding<'_>) -> String {
        let words = self.items.iter().map(|item| *binding.get(&*item.word).unwrap_or(&&*item.word));
        format!("({})", words.collect::<Vec<_>>().join(" "))
    }
}

/// Each name of a typed list with each of its types.
pub fn typed(items: &[Node]) -> Vec<(String, Vec<String>)> {
    let (mut typed, mut types) = (Vec::new(), vec!["object".to_owned()]);
    for (place, item) in items.iter().enumerate().rev().filter(|(_, item)| item.word != "-") {
        if place > 0 && items[place - 1].word == "-" {
            types = item.items.iter().chain([item]).map(|kind| kind.word.clone()).collect();
        } else {
            typed.insert(0, (item.word.clone(), types.clone()));
        }
    }
    typed
}
