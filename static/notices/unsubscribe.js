// Following the link is the one click. The page itself changes nothing, for the sake of link checkers.
document.querySelector("#stop")?.submit();
