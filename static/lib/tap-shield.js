// Importing this keeps the tap that closes a menu or Options from also pressing what lies beneath.

let closing = false;

/** @param {Event} event */
function shield(event) {
  const open = /** @type {HTMLElement | null} */ (document.querySelector(':popover-open'));
  if (event.type === 'pointerdown') {
    closing = !!open && !event.composedPath().includes(open);
  }
  if (closing) {
    event.stopPropagation();
    event.preventDefault();
    closing = event.type !== 'click';
    open?.hidePopover();
  }
}

addEventListener('pointerdown', shield, true);
addEventListener('click', shield, true);
addEventListener('keydown', () => (closing = false), true);

export {};
