//! Copies the student's `Order` into values that can be sent to the tests.

use super::Kind;
use any_order::Order;

pub fn copy(classify: fn(usize) -> Option<Order>, n: usize) -> Option<(Kind, usize)> {
    Some(match classify(n)? {
        Order::Odd(order) => (Kind::Odd, order.get()),
        Order::DoublyEven(order) => (Kind::DoublyEven, order.get()),
        Order::SinglyEven(order) => (Kind::SinglyEven, order.get()),
    })
}
