CREATE PACKAGE BODY shop IS
  PROCEDURE total(rate IN NUMBER) IS
  BEGIN
    log(q'[it's here]'); /* done */
  END total;
END shop;
