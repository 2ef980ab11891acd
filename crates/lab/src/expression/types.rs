//! Finding an expression's mistakes before it is evaluated.
//!
//! Rhai would call `value == 1` or `value == "lose"` false, and a check of the opposite would hold.

use std::fmt::Display;

use ponghauki_formats::{listed, suggestion};
use ponghauki_rules::{Variant, excerpt};
use rhai::{AST, Expr, FnCallExpr, Position as Place, Stmt};

use super::names::{ExpressionError, Input, Kind, Name, STONES, Use};

const OPERATORS: &str = "&& || ! == != < <= > >= + - * /";

#[derive(Clone, PartialEq)]
enum Type {
    Truth,
    Number,
    /// One of these texts.
    Text(Vec<String>),
}

impl Type {
    fn of(kind: Kind) -> Self {
        match kind {
            Kind::Whole | Kind::Fraction => Self::Number,
            Kind::Words(words) => Self::Text(words.iter().map(|&it| it.into()).collect()),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Truth => "a condition".to_owned(),
            Self::Number => "a number".to_owned(),
            Self::Text(words) => listed(words.iter().map(|word| excerpt(word)), "or"),
        }
    }
}

pub(super) struct TypeCheck<'a, K> {
    pub names: &'a [Name<K>],
    pub board: Option<&'a Variant>,
    pub uses: Vec<Use<K>>,
    pub thresholds: Vec<i64>,
}

impl<K: Copy + PartialEq> TypeCheck<'_, K> {
    pub fn condition(&mut self, tree: &AST) -> Result<(), ExpressionError> {
        match tree.statements() {
            [Stmt::Expr(whole)] => self.expect(whole, &Type::Truth),
            _ => Err(self.fault(Place::NONE, "write a condition")),
        }
    }

    /// With all that an expression may hold.
    pub fn fault(&self, place: Place, cause: impl Display) -> ExpressionError {
        let names = self.names.iter().map(|name| name.text);
        let names = listed(self.board.map(|_| "at(\"POINT\")").into_iter().chain(names), "and");
        ExpressionError::at(
            place,
            format!("{cause}; the names are {names}, and the operators {OPERATORS}"),
        )
    }

    fn expect(&mut self, part: &Expr, wanted: &Type) -> Result<(), ExpressionError> {
        match self.type_of(part, true)? {
            found if found == *wanted => Ok(()),
            found => Err(self.mismatch(part, &found, wanted)),
        }
    }

    fn mismatch(&self, part: &Expr, found: &Type, wanted: &Type) -> ExpressionError {
        let cause = format!("this is {}, where {} is needed", found.describe(), wanted.describe());
        self.fault(part.start_position(), cause)
    }

    fn type_of(&mut self, part: &Expr, is_computed_with: bool) -> Result<Type, ExpressionError> {
        Ok(match part {
            Expr::BoolConstant(..) => Type::Truth,
            Expr::IntegerConstant(number, _) => self.constant(*number),
            Expr::FloatConstant(number, _) => self.constant(**number as i64),
            Expr::StringConstant(text, _) => Type::Text(vec![text.to_string()]),
            Expr::Variable(variable, _, place) => {
                let text = variable.1.as_str();
                let known =
                    self.names.iter().find(|name| name.text == text && variable.2.is_empty());
                let unknown = || self.fault(*place, format!("there is no name {}", excerpt(text)));
                let &Name { key, kind, .. } = known.ok_or_else(unknown)?;
                self.note(Use {
                    input: Input::Name(key),
                    text: text.into(),
                    kind,
                    is_computed_with,
                })
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                parts.iter().try_for_each(|part| self.expect(part, &Type::Truth))?;
                Type::Truth
            }
            Expr::FnCall(call, place) if !call.is_qualified() => self.call(call, *place)?,
            Expr::CharConstant(_, place) => {
                return Err(self.fault(*place, "put text in double quotes"));
            }
            _ => return Err(self.fault(part.position(), "this has no meaning here")),
        })
    }

    fn call(&mut self, call: &FnCallExpr, place: Place) -> Result<Type, ExpressionError> {
        let is_constant =
            |part: &Expr| matches!(part, Expr::IntegerConstant(..) | Expr::FloatConstant(..));
        match (call.name.as_str(), &call.args[..], self.board) {
            ("!", [truth], _) => self.expect(truth, &Type::Truth).map(|()| Type::Truth),
            ("+" | "-" | "*" | "/", numbers @ [_, _], _) | ("-", numbers @ [_], _) => {
                numbers.iter().try_for_each(|part| self.expect(part, &Type::Number))?;
                Ok(Type::Number)
            }
            (operator @ ("==" | "!=" | "<" | "<=" | ">" | ">="), [a, b], _) => {
                let (left, right) =
                    (self.type_of(a, !is_constant(b))?, self.type_of(b, !is_constant(a))?);
                let is_order = !matches!(operator, "==" | "!=");
                match (&left, &right) {
                    (Type::Number, Type::Number) => Ok(Type::Truth),
                    _ if is_order && left != Type::Number => {
                        Err(self.mismatch(a, &left, &Type::Number))
                    }
                    (Type::Truth, Type::Truth) => Ok(Type::Truth),
                    (Type::Text(a), Type::Text(b)) if a.iter().any(|it| b.contains(it)) => {
                        Ok(Type::Truth)
                    }
                    _ if a.is_constant() => Err(self.mismatch(a, &left, &right)),
                    _ => Err(self.mismatch(b, &right, &left)),
                }
            }
            ("at", [Expr::StringConstant(name, place)], Some(board)) => {
                let cure = suggestion(name, board.points().iter().map(|it| board.point_name(it)));
                let unknown = format!("there is no point {}; {cure}", excerpt(name));
                let point = board.point(name).ok_or(ExpressionError::at(*place, unknown))?;
                let (input, text) = (Input::At(point), name.to_string());
                Ok(self.note(Use { input, text, kind: STONES, is_computed_with: true }))
            }
            ("at", _, Some(_)) => Err(self.fault(place, "at takes one point in double quotes")),
            (name, ..) => Err(self.fault(place, format!("there is no {}", excerpt(name)))),
        }
    }

    fn constant(&mut self, number: i64) -> Type {
        self.thresholds.extend([number.saturating_sub(1), number, number.saturating_add(1)]);
        self.thresholds.sort_unstable();
        self.thresholds.dedup();
        Type::Number
    }

    fn note(&mut self, new: Use<K>) -> Type {
        let found = Type::of(new.kind);
        match self.uses.iter_mut().find(|old| (old.input, &old.text) == (new.input, &new.text)) {
            Some(old) => old.is_computed_with |= new.is_computed_with,
            None => self.uses.push(new),
        }
        found
    }
}
