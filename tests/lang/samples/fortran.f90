C it's fixed form
module shop
contains
subroutine total(rate, name)
integer :: rate
call show('it''s ! here') ! done
end subroutine total
end module shop
