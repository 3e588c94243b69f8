let [packets, total] = [0, 0];

for (const button of document.querySelectorAll('[data-price]')) {
  button.addEventListener('click', () => {
    total += Number(button.dataset.price);
    document.querySelector('#count').textContent = `${++packets} packets`;
    document.querySelector('#total').textContent = `$${total}`;
  });
}

document.querySelector('form').addEventListener('submit', async (event) => {
  event.preventDefault();
  const { who, voucher } = event.target.elements;
  const refused = voucher.value && !(await fetch(`vouchers/${voucher.value}`)).ok;
  if (refused) console.error(`No voucher ${voucher.value}`);
  document.querySelector('[role=status]').textContent = refused ? 'Something went wrong' : `Thank you, ${who.value}`;
});
