//! The names that the interpreter itself looks up.

pub(super) use crate::vm::values::names::EMPTY;

crate::vm::values::well_known! {
    INIT "__init__" NEW "__new__" CALL "__call__" ITER "__iter__" NEXT "__next__" LEN "__len__"
    BOOL "__bool__" GET_ITEM "__getitem__" SET_ITEM "__setitem__" DEL_ITEM "__delitem__" CONTAINS "__contains__"
    EQ "__eq__" HASH "__hash__" STR "__str__" REPR "__repr__" GET_ATTR "__getattr__" SET_ATTR "__setattr__"
    GET "__get__" SET "__set__" INDEX "__index__" MISSING "__missing__" INIT_SUBCLASS "__init_subclass__"
    CLASS "__class__" ENTER "__enter__" EXIT "__exit__" ANNOTATIONS "__annotations__" TYPE_CALL "_type__call__"
    SLOTS "__slots__" ARGS "args"
    RAISED_AT "_raised_at" TRUE "True" FALSE "False" ADD "add" KEYS "keys" VALUES "values" ITEMS "items" LOOK_UP "get"
    APPEND "append" POP "pop" POP_LEFT "popleft" MESSAGE "_message_" LACKS "_lacks_" MEMBER_NAME "_name_"
}
