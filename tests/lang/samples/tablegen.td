include "Target.td"
/* a /* nested */ one */
class Inst<string name> : Base {
  bits<4> Opcode = 0;
  let Name = "a // b";
}
multiclass Pair<int n> {
  def _rr : Inst<"rr">;
}
def ADD : Inst<"add">,
          Sched<[Write]>;
